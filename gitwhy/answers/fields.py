"""The fields of every answer, in the order in which a budget drops them: the first goes first."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gitwhy.answers.types import Basis


class Field(NamedTuple):
    """A part of an answer that a budget may cut."""

    place: str
    """Its name in the JSON, with dots between levels. `*` stands for each target."""
    strength: Basis | None = None
    """The `answer_basis` that it gives when it holds something."""
    stays: bool = False
    """Programs count on the field, so a budget empties it and doesn't remove it."""


FIELDS = (
    Field("candidates", "candidate"),
    Field("history", "documentation"),
    Field("target_context.*.candidate_decisions", "candidate", stays=True),
    Field("proposed_awaiting_review", stays=True),
    Field("unverified_decisions"),
    Field("related", "documentation"),
    Field("target_context.*.related", "documentation"),
    Field("related_documentation", "documentation", stays=True),
    Field("git_archaeology.git_log", "archaeology", stays=True),
    Field("git_archaeology.cross_references", "archaeology", stays=True),
    Field("origin_story.matching_commits"),
    Field("origin_story.key_commits"),
    Field("target_context.*.git_archaeology", "archaeology"),
    Field("commits", "archaeology"),
    Field("git_archaeology.file_commits", "archaeology", stays=True),
    Field("git_archaeology"),
    Field("target_context.*.origin_story"),
    Field("origin_story"),
    Field("code_rationale", "rationale"),
    Field("lines.passed_over", stays=True),
    Field("cautions"),
    Field("symbols", "archaeology"),
    Field("symbol.built_on", "archaeology", stays=True),
    Field("symbol.history", "archaeology", stays=True),
    Field("symbol.comments", "rationale", stays=True),
    Field("symbol.doc", "rationale", stays=True),
    Field("symbol"),
    Field("lines.commits", "archaeology", stays=True),
    Field("lines.comments", "rationale", stays=True),
    Field("episodes", "episode"),
    Field("did_you_mean"),
    Field("unknown_words"),
    Field("ungoverned_hotspots", stays=True),
    Field("conflicts", stays=True),
    Field("stale_decisions", stays=True),
    Field("warnings"),
    Field("evidence.text", stays=True),
    Field("commit"),
    Field("target_context.*.governing_decisions", "decision", stays=True),
    Field("target_context"),
    Field("checks"),
    Field("why", stays=True),
    # Its strength is that of each row's authority, since a search lists every kind of record here.
    Field("decisions", stays=True),
)


def new_fields(answer: Mapping[str, Any]) -> list[str]:
    """The lists in an answer that the table doesn't name. A budget drops them first, and the terminal prints them."""
    known = {"incomplete", "omitted", *(field.place for field in FIELDS)}
    return [name for name, value in answer.items() if isinstance(value, list) and name not in known]


def places_of(field: Field, answer: Mapping[str, Any]) -> Iterator[tuple[list[str], Any]]:
    """The keys and value of each place where an answer holds something for a field, the last target's first."""
    found: list[tuple[list[str], Any]] = [([], answer)]
    for step in field.place.split("."):
        found = [
            ([*keys, key], part[key])
            for keys, part in found
            for key in (reversed(part) if step == "*" else [step])
            if part.get(key)
        ]
    return iter(found)
