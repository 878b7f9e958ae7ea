"""The strongest field of an answer that holds something."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from gitwhy.answers.fields import FIELDS, places_of
from gitwhy.answers.types import Basis

_STRONGEST_FIRST: tuple[Basis, ...] = get_args(Basis)
_BY_AUTHORITY: dict[str, Basis] = {"accepted": "decision", "withdrawn": "documentation", "candidate": "candidate"}
_BY_EVIDENCE: dict[str, Basis] = {
    "comment": "rationale",
    "commit": "archaeology",
    "discussion": "archaeology",
    "doc": "documentation",
    "note": "episode",
}


def with_basis(answer: dict[str, Any]) -> dict[str, Any]:
    """The answer, led by `mode`, a fresh `answer_basis` if any field holds something, and `why`."""
    leading = {"mode": answer["mode"], "answer_basis": _basis_of(answer), "why": answer.get("why")}
    rest = {key: value for key, value in answer.items() if key not in leading}
    return {key: value for key, value in leading.items() if value is not None} | rest


def _basis_of(answer: Mapping[str, Any]) -> Basis | None:
    if answer["mode"] in ("health", "annotate"):
        return None
    held = set(_of_reference(answer) if answer["mode"] == "reference" else _of_fields(answer))
    return next((basis for basis in _STRONGEST_FIRST if basis in held), None)


def _of_fields(answer: Mapping[str, Any]) -> Iterator[Basis]:
    for row in answer["decisions"]:
        # A ruling on a nearby subject is something to read, and no ruling on what was asked.
        is_only_near = row["authority"] == "accepted" and not row.get("answers_question", True)
        yield "documentation" if is_only_near else _BY_AUTHORITY[row["authority"]]
    for row in answer.get("why", []):
        yield _BY_EVIDENCE.get(row["provenance"], "documentation")
    for field in FIELDS:
        if field.strength and any(_holds_rows(value) for _, value in places_of(field, answer)):
            yield field.strength


def _holds_rows(value: object) -> bool:
    if isinstance(value, dict):
        return any(isinstance(inner, list) and inner for inner in value.values())
    return bool(value)


def _of_reference(answer: Mapping[str, Any]) -> Iterator[Basis]:
    evidence = answer["evidence"]
    for row in answer["decisions"]:
        is_the_text_shown = any(ref["id"] == evidence["id"] for ref in row["evidence_refs"])
        if "files" in row:
            # A commit that touches a record's files is still only history.
            yield "archaeology"
        # An old or uncommitted version of an accepted record is not the ruling.
        elif row["authority"] == "accepted" and not is_the_text_shown:
            yield "documentation"
        else:
            yield _BY_AUTHORITY[row["authority"]]
    was_found = "evidence" not in answer.get("incomplete", ())
    if was_found and not answer["decisions"] and evidence["kind"] in _BY_EVIDENCE:
        yield _BY_EVIDENCE[evidence["kind"]]
