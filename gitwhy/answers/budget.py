"""Fitting an answer into a number of characters, weakest lane first."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from gitwhy.answers.basis import basis_of
from gitwhy.errors import GitWhyError

# In the order they go. `*` stands for each target.
_LANES = """candidates history target_context.*.candidate_decisions proposed_awaiting_review related
target_context.*.related related_documentation git_archaeology.git_log git_archaeology.cross_references
origin_story.matching_commits origin_story.key_commits target_context.*.git_archaeology commits
git_archaeology.file_commits git_archaeology target_context.*.origin_story origin_story code_rationale lines.commits
lines.comments episodes did_you_mean ungoverned_hotspots conflicts stale_decisions warnings evidence.text
target_context.*.governing_decisions target_context decisions"""
# These stay, empty, since programs count on them.
_ALWAYS = """decisions related_documentation governing_decisions candidate_decisions git_log cross_references
file_commits comments text proposed_awaiting_review ungoverned_hotspots conflicts stale_decisions"""


def size_of(answer: dict[str, Any]) -> int:
    """Counts escapes, spaces and the closing line end, so any ordinary one-line form of the JSON fits."""
    return len(json.dumps(answer)) + 1


def with_basis(answer: dict[str, Any]) -> dict[str, Any]:
    basis = basis_of(answer)
    rest = {key: value for key, value in answer.items() if key != "answer_basis"}
    return {"mode": answer["mode"], "answer_basis": basis, **rest} if basis else rest


def fit(answer: dict[str, Any], budget: int) -> dict[str, Any]:
    answer = with_basis(answer)
    for lane in _LANES.split():
        for keys in list(_places(answer, lane.split("."))):
            if size_of(answer) > budget:
                answer = _trimmed(answer, keys, lane.replace(".*", ""), budget)
    if size_of(answer) > budget:
        raise GitWhyError(
            f"a budget of {budget} characters is too small for any answer", f"allow at least {size_of(answer)}"
        )
    return answer


def _places(part: Any, keys: list[str]) -> Iterator[list[str]]:
    if not keys:
        yield []
    for key in (reversed(part) if keys[0] == "*" else keys[:1]) if keys else ():
        if part.get(key):
            yield from ([key, *rest] for rest in _places(part[key], keys[1:]))


def _trimmed(answer: dict[str, Any], keys: list[str], name: str, budget: int) -> dict[str, Any]:
    """Keeps as much of one lane as fits, from its head."""
    value: Any = answer
    for key in keys:
        value = value[key]

    def keeping(length: int) -> dict[str, Any]:
        cut = _replaced(answer, keys, None if isinstance(value, dict) else value[:length], always=keys[0] == "lines")
        cut["omitted"] = list(
            dict.fromkeys([*(each for each in answer.get("omitted", ()) if not each.startswith(f"{name}.")), name])
        )
        if keys == ["decisions"] and answer["mode"] == "path":
            cut["decisions_total"] = answer["alignment"]["active_count"]
            cut["decisions_omitted"] = cut["decisions_total"] - length
        return with_basis(cut)

    lengths = range(0 if isinstance(value, dict) else len(value))
    return keeping(max(0, bisect_left(lengths, True, key=lambda length: size_of(keeping(length)) > budget) - 1))


def _replaced(part: dict[str, Any], keys: list[str], value: Any, always: bool) -> dict[str, Any]:
    key = keys[0]
    if len(keys) > 1:
        return part | {key: _replaced(part[key], keys[1:], value, always)}
    if value or always or key in _ALWAYS.split():
        return part | {key: value}
    return {name: each for name, each in part.items() if name not in (key, f"{key}_note")}
