"""The fields of every answer, in the order in which a budget drops them: the first goes first."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gitwhy.answers.types import Basis


class AnswerField(NamedTuple):
    """A part of an answer that a budget may cut."""

    place: str
    """Its name in the JSON, with dots between levels. `*` stands for each target."""
    strength: Basis | None = None
    """The `answer_basis` that it gives when it holds something."""
    stays: bool = False
    """Programs count on the field, so a budget empties it and doesn't remove it."""


FIELDS = (
    AnswerField("candidates", "candidate"),
    AnswerField("history", "documentation"),
    AnswerField("target_context.*.candidate_decisions", "candidate", stays=True),
    AnswerField("proposed_awaiting_review", stays=True),
    AnswerField("unverified_decisions"),
    AnswerField("related", "documentation"),
    AnswerField("target_context.*.related", "documentation"),
    AnswerField("related_documentation", "documentation", stays=True),
    AnswerField("git_archaeology.git_log", "archaeology", stays=True),
    AnswerField("git_archaeology.cross_references", "archaeology", stays=True),
    AnswerField("origin_story.matching_commits"),
    AnswerField("origin_story.key_commits"),
    AnswerField("target_context.*.git_archaeology", "archaeology"),
    AnswerField("commits", "archaeology"),
    AnswerField("git_archaeology.file_commits", "archaeology", stays=True),
    AnswerField("git_archaeology"),
    AnswerField("target_context.*.origin_story"),
    AnswerField("origin_story"),
    AnswerField("code_rationale", "rationale"),
    AnswerField("lines.passed_over", stays=True),
    AnswerField("cautions"),
    AnswerField("symbols", "archaeology"),
    AnswerField("symbol.built_on", "archaeology", stays=True),
    AnswerField("symbol.history", "archaeology", stays=True),
    AnswerField("symbol.comments", "rationale", stays=True),
    AnswerField("symbol.doc", "rationale", stays=True),
    AnswerField("symbol"),
    AnswerField("lines.commits", "archaeology", stays=True),
    AnswerField("lines.comments", "rationale", stays=True),
    AnswerField("episodes", "episode"),
    AnswerField("files"),
    AnswerField("discussions", stays=True),
    AnswerField("did_you_mean"),
    AnswerField("unknown_words"),
    AnswerField("ungoverned_hotspots", stays=True),
    AnswerField("conflicts", stays=True),
    AnswerField("stale_decisions", stays=True),
    AnswerField("warnings"),
    AnswerField("evidence.text", stays=True),
    AnswerField("commit"),
    AnswerField("target_context.*.governing_decisions", "decision", stays=True),
    AnswerField("target_context"),
    AnswerField("checks"),
    AnswerField("why", stays=True),
    # Its strength is that of each row's authority, since a search lists every kind of record here.
    AnswerField("decisions", stays=True),
)


def new_fields(answer: Mapping[str, Any]) -> list[str]:
    """The lists in an answer that the table doesn't name. A budget drops them first, and the terminal prints them."""
    known = {"incomplete", "omitted", *(field.place for field in FIELDS)}
    return [name for name, value in answer.items() if isinstance(value, list) and name not in known]


def places_of(field: AnswerField, answer: Mapping[str, Any]) -> Iterator[tuple[list[str], Any]]:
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
