"""Asking about one place, for `--fetch` and `decision new --from`: some lines, a symbol, a commit or a thread."""

import math
from typing import NamedTuple

from gitwhy.answers.ask import WhyRequest, ask
from gitwhy.answers.places import leading_commit
from gitwhy.answers.routing import is_question
from gitwhy.answers.types import Answer, CommitRow, WhyRow
from gitwhy.deadline import Progress
from gitwhy.errors import GitWhyError


class PlaceAnswer(NamedTuple):
    """What the answers about each kind of place have in common."""

    why: list[WhyRow]
    commits: list[CommitRow]
    """Those behind it, its origin first."""
    files: list[str]
    """Those that hold the lines or the symbol. There are none for a commit or a thread."""
    comments: list[str]


def ask_about_place(request: WhyRequest, progress: Progress | None) -> PlaceAnswer | None:
    """Returns the whole answer, however long it takes, or None if the question is about no one place."""
    if request.repo == "all" or is_question(request.query):
        return None
    return _place_in(ask(request._replace(budget=None, timeout=math.inf), progress=progress))


def _place_in(answer: Answer) -> PlaceAnswer | None:
    if folder := answer.get("submodule"):
        raise GitWhyError(f"this code and its discussions belong to the submodule {folder}", "ask in that folder")
    if answer["mode"] == "reference" and "why" in answer:
        return PlaceAnswer(answer["why"], [answer["commit"]] if "commit" in answer else [], [], [])
    if answer["mode"] == "search" and (symbols := answer.get("symbols")):
        commits = [row for each in symbols for row in (each.get("removed"), each["introduced"]) if row]
        return PlaceAnswer(answer["why"], commits, [each["file"] for each in symbols], [])
    if answer["mode"] == "path" and (code := answer.get("symbol") or answer.get("lines")):
        later = answer["symbol"]["history"] if "symbol" in answer else answer["lines"]["commits"]
        commits = [row for row in (leading_commit(answer), *later) if row]
        file = answer["symbol"]["file"] if "symbol" in answer else answer["path"]
        return PlaceAnswer(answer.get("why", []), commits, [file], [row["text"] for row in code["comments"]])
    return None
