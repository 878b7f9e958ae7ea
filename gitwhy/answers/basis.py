"""The strongest lane of an answer that holds something."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitwhy.answers.types import Basis

_STRONGEST_FIRST: tuple[Basis, ...] = ("decision", "episode", "rationale", "archaeology", "documentation", "candidate")
_BY_AUTHORITY: dict[str, Basis] = {"accepted": "decision", "withdrawn": "documentation", "candidate": "candidate"}
_BY_EVIDENCE: dict[str, Basis] = {
    "comment": "rationale",
    "commit": "archaeology",
    "doc": "documentation",
    "note": "episode",
}
_BY_LANE: dict[str, Basis] = {
    "governing_decisions": "decision",
    "episodes": "episode",
    "code_rationale": "rationale",
    "comments": "rationale",
    "commits": "archaeology",
    "file_commits": "archaeology",
    "cross_references": "archaeology",
    "git_log": "archaeology",
    "related_documentation": "documentation",
    "related": "documentation",
    "history": "documentation",
    "candidates": "candidate",
    "candidate_decisions": "candidate",
}


def basis_of(answer: Mapping[str, Any]) -> Basis | None:
    if answer["mode"] == "health":
        return None
    held = set(_reference(answer) if answer["mode"] == "reference" else _lanes(answer))
    return next((basis for basis in _STRONGEST_FIRST if basis in held), None)


def _lanes(part: Mapping[str, Any]) -> Iterator[Basis]:
    yield from (_BY_AUTHORITY[row["authority"]] for row in part.get("decisions", ()))
    yield from (basis for lane, basis in _BY_LANE.items() if part.get(lane))
    for inner in (part.get("git_archaeology"), part.get("lines"), *part.get("target_context", {}).values()):
        yield from _lanes(inner or {}) if inner else ()


def _reference(answer: Mapping[str, Any]) -> Iterator[Basis]:
    """An old or uncommitted version of an accepted record is not the ruling."""
    evidence = answer["evidence"]
    for row in answer["decisions"]:
        quoted = evidence["id"] in [ref["id"] for ref in row["evidence_refs"]]
        yield _BY_AUTHORITY[row["authority"]] if quoted or row["authority"] != "accepted" else "documentation"
    if not answer["decisions"] and evidence["kind"] in _BY_EVIDENCE and "evidence" not in answer.get("incomplete", ()):
        yield _BY_EVIDENCE[evidence["kind"]]
