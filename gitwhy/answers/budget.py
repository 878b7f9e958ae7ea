"""Fitting an answer into a number of characters, weakest field first."""

import json
from bisect import bisect_left
from typing import Any

from gitwhy.answers.basis import with_basis
from gitwhy.answers.fields import FIELDS, AnswerField, new_fields, places_of
from gitwhy.errors import GitWhyError
from gitwhy.text.inert import inert_json


def size_of(answer: dict[str, Any]) -> int:
    """An answer's length with escapes, spaces and a line end, so that any ordinary one-line form of the JSON fits."""
    return len(inert_json(json.dumps(answer))) + 1


def fit(answer: dict[str, Any], budget: int) -> dict[str, Any]:
    """The answer with as little cut from it as brings it within the budget."""
    answer = with_basis(answer)
    for field in (*map(AnswerField, new_fields(answer)), *FIELDS):
        for keys, value in places_of(field, answer):
            if size_of(answer) > budget:
                answer = _trimmed(answer, field, keys, value, budget)
    if size_of(answer) > budget:
        # It only chooses the wording of a verdict, which is no reason to refuse an answer.
        answer.pop("has_records", None)
    if size_of(answer) > budget:
        raise GitWhyError(
            f"a budget of {budget} characters is too small for any answer", f"allow at least {size_of(answer)}"
        )
    return answer


def _trimmed(answer: dict[str, Any], field: AnswerField, keys: list[str], value: Any, budget: int) -> dict[str, Any]:
    """Keeps as much of one field as fits, from its head. A field that is not a list or a text goes whole."""
    name = field.place.replace(".*", "")
    omitted = [each for each in answer.get("omitted", ()) if not each.startswith(f"{name}.")]

    def keeping(length: int) -> dict[str, Any]:
        cut = _replaced(answer, keys, None if isinstance(value, dict) else value[:length], field.stays)
        cut["omitted"] = list(dict.fromkeys([*omitted, name]))
        if name == "decisions" and answer["mode"] == "path":
            cut["decisions_total"] = answer["alignment"]["active_count"]
            cut["decisions_omitted"] = cut["decisions_total"] - length
        return with_basis(cut)

    lengths = range(0 if isinstance(value, dict) else len(value))
    first_too_long = bisect_left(lengths, True, key=lambda length: size_of(keeping(length)) > budget)
    return keeping(max(0, first_too_long - 1))


def _replaced(part: dict[str, Any], keys: list[str], value: Any, stays: bool) -> dict[str, Any]:
    key, *inner = keys
    if inner:
        return part | {key: _replaced(part[key], inner, value, stays)}
    if value or stays:
        return part | {key: value}
    return {name: each for name, each in part.items() if name not in (key, f"{key}_note")}
