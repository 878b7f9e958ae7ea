"""Reads the labelled answers. The project's own labels hold no text of others, only where in a clone it stands.

A place is `OBJECT:OFFSET:LENGTH`: a commit or a blob, and a stretch of its letters and digits.
"""

import json
from pathlib import Path

import pygit2

from gitwhy.text.words import letters

OWN_LABELS = Path(__file__).parents[1] / "labels" / "answers"


def holds_quote(text, case):
    """Returns whether a text holds one of a case's quotes."""
    return any(quote in letters(text) for quote in case["quotes"])


def source_of(folder):
    """Returns a folder's `commit`, and whether it is `held_out` from the fit."""
    return json.loads((folder / "SOURCE").read_text(encoding="utf-8"))


def cases_in(folder, name, clone):
    """Returns the rows of a file of labels, if the folder has it, each with its `quotes` as `letters` gives them."""
    file, objects = folder / name, pygit2.Repository(str(clone))
    cases = list(map(json.loads, file.read_text(encoding="utf-8").splitlines())) if file.exists() else []
    for case in cases:
        for each in (case, *case.get("hazards", [])):
            placed = (_text_at(objects, place) for place in each.get("places", []))
            each["quotes"] = [*map(letters, each.get("quotes", [])), *placed]
    return cases


def _text_at(objects, place):
    oid, offset, length = place.split(":")
    return letters(objects[oid].read_raw().decode("utf-8", "replace"))[int(offset) :][: int(length)]
