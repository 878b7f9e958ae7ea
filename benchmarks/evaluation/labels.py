"""Reads the labelled answers. The project's own labels hold no text of others, only where in a clone it stands.

A place is `OBJECT:OFFSET:LENGTH`: a commit or a blob, and a stretch of its letters and digits. In a discussion,
the object is a thread and the id of a post, as in `#12/345`, or a thread alone for its title.
"""

import json
from pathlib import Path

import pygit2

from gitwhy.discussions.store import open_store
from gitwhy.git.repository import Repository
from gitwhy.text.words import letters

OWN_LABELS = Path(__file__).parents[1] / "labels" / "answers"
OWN_DISCUSSIONS = OWN_LABELS.with_name("discussions")


def holds_quote(text, case):
    """Returns whether a text holds one of a case's quotes."""
    return any(quote in letters(text) for quote in case["quotes"])


def source_of(folder):
    """Returns a folder's `commit`, and whether it is `held_out` from the fit."""
    return json.loads((folder / "SOURCE").read_text(encoding="utf-8"))


def cases_in(folder, name, clone):
    """Returns the rows of a file of labels, if the folder has it, each with its `quotes` as `letters` gives them."""
    file, objects = folder / name, pygit2.Repository(str(clone))
    store = open_store(Repository(str(clone)))
    cases = list(map(json.loads, file.read_text(encoding="utf-8").splitlines())) if file.exists() else []
    for case in cases:
        for each in (case, *case.get("hazards", [])):
            placed = (_text_at(objects, store, place) for place in each.get("places", []))
            each["quotes"] = [*map(letters, each.get("quotes", [])), *placed]
    return cases


def _text_at(objects, store, place):
    name, offset, length = place.split(":")
    if name.startswith("#"):
        number, _, post = name.partition("/")
        thread = store.thread(number)
        text = next(each.text for each in thread.posts if each.id == post) if post else thread.title
    else:
        text = objects[name].read_raw().decode("utf-8", "replace")
    return letters(text)[int(offset) :][: int(length)]
