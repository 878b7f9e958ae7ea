"""Path mode as text: the verdict, the rulings, and then what binds nobody."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitwhy.answers.fields import new_fields
from gitwhy.answers.sections.origin_wording import summary_without
from gitwhy.answers.types import OriginStory, PathAnswer, TargetContext
from gitwhy.cli.views import code
from gitwhy.cli.views.parts import (
    Seen,
    bold,
    dim,
    evidence_id,
    headline,
    lacks_rulings,
    more,
    ruling,
    section,
    verification,
    wrapped,
)
from gitwhy.text.words import count

_IN_FULL = 3
_RULINGS_ON_CODE = 3
_SCREEN_LINES = 30
_COMMITS = 4
_COMMITS_BESIDE_RULINGS = 2
_NAMING_COMMITS = 2
# The summary may shorten a quote, so it is known there by this many characters.
_OPENING = 80
_NOT_BINDING = {
    "candidates": "Not accepted, not binding",
    "history": "Withdrawn, not binding",
    "related": "May relate (a guess, not binding here)",
}


def render(answer: PathAnswer, full: bool) -> Iterator[str]:
    """The lines of an answer about paths."""
    seen = Seen()
    is_about_code = "lines" in answer or "symbol" in answer
    yield from _about_code(answer, seen, full) if is_about_code else _about_files(answer, seen, full)
    if "target_context" in answer:
        yield from targets(answer["target_context"], seen, lacks_rulings(answer), answer.get("has_records", True))
        return
    story = answer.get("origin_story") if full or not is_about_code else None
    if story and (answer["exists"] or story["commit_count"]):
        yield from _history(answer, story, seen, full)


def _about_code(answer: PathAnswer, seen: Seen, full: bool) -> list[str]:
    """The place, its reason, the first rulings on its file, its history and, if there is room, other records."""
    lines = [code.title(answer), "", *code.reasons(answer, seen)]
    if answer["alignment"]["active_count"] or lacks_rulings(answer):
        rulings = _rulings(answer, seen, None, None) if full else _rulings(answer, seen, 1, _RULINGS_ON_CODE)
        lines += ["", bold(_verdict(answer)), *rulings]
    lines += _checks(answer)
    lines += code.story(answer, seen, full)
    others = list(_other_sections(answer, seen))
    if full:
        return [*lines, *others, *section("Episodes", seen.episodes(answer.get("episodes", [])))]
    has_room = len(lines) + len(others) <= _SCREEN_LINES
    return [*lines, *others] if has_room and answer.get("has_records", True) else lines


def _about_files(answer: PathAnswer, seen: Seen, full: bool) -> Iterator[str]:
    yield bold(_verdict(answer))
    if near := answer.get("did_you_mean"):
        yield f"It is now {near[0]}" if _has_history(answer) else f"Did you mean {' or '.join(near)}?"
    yield from _rulings(answer, seen, None if full else _IN_FULL, None)
    yield from _checks(answer)
    yield from code.cautions(answer, seen, full)
    yield from _other_sections(answer, seen)
    yield from section("Episodes", seen.episodes(answer.get("episodes", [])))
    yield from section("Comments that give a reason", seen.comments(answer.get("code_rationale", [])))


def _rulings(answer: PathAnswer, seen: Seen, in_full: int | None, most: int | None) -> Iterator[str]:
    """At most that many rulings, the first few in full, and a count of the rest."""
    shown = answer["decisions"][:most]
    for index, row in enumerate(shown):
        if in_full is None or index < in_full:
            yield from ["", *ruling(row, seen=seen)]
        else:
            yield from [*headline(row), *verification(row)]
    yield from more(len(answer["decisions"]) - len(shown) + answer.get("decisions_omitted", 0))


def _checks(answer: PathAnswer) -> list[str]:
    """The checks that bind the target, each with its record and its message."""
    lines = []
    for row in answer.get("checks", []):
        rule = f"forbid {row['forbid']}" if "forbid" in row else f"require {row.get('require')}"
        lines += [f"  {rule}  {dim(row['id'])}", *wrapped(row["message"], 4, 2)]
    return section("Checks", lines)


def _other_sections(answer: Mapping[str, Any], seen: Seen) -> Iterator[str]:
    """The records that bind nobody, and any section that has no view of its own."""
    for name, heading in (_NOT_BINDING | {name: name.capitalize() for name in new_fields(answer)}).items():
        yield from section(heading, seen.rows(answer.get(name, [])))


def _has_history(answer: PathAnswer) -> bool:
    return "origin_story" in answer and answer["origin_story"]["commit_count"] > 0


def _verdict(answer: PathAnswer) -> str:
    """The first line. In a repository with no records it only names what was asked about."""
    paths = len(answer.get("target_context", ()))
    name = "This repository" if answer["path"] == "." else answer["path"]
    subject = f"These {paths} paths are" if paths else f"{name} is"
    governing, stale = answer["alignment"]["active_count"], answer["alignment"]["stale_count"]
    is_absent = not answer["exists"] and not paths
    if lacks_rulings(answer):
        if governing:
            return f"{subject} governed by at least {count(governing, 'decision')}"
        asked = f"these {paths} paths" if paths else answer["path"]
        return f"Time ran out before the decisions on {asked} were known"
    if governing:
        review = f", {stale} in need of review" if stale else ""
        absence = ", and does not exist now" if is_absent else ""
        return f"{subject} governed by {count(governing, 'decision')}{review}{absence}"
    if is_absent:
        return f"{name} does not exist any more" if _has_history(answer) else f"{name} does not exist"
    if answer.get("has_records", True):
        return f"{subject} governed by no decision"
    return f"{paths} paths" if paths else name


def _history(answer: PathAnswer, story: OriginStory, seen: Seen, full: bool) -> Iterator[str]:
    """The commits that shaped the path and have not been shown, its origin, and last the commits that tell least."""
    dug, key = answer.get("git_archaeology"), story.get("key_commits", [])
    quoted = [row for row in key if row["reason"] and row["reason"][:_OPENING] in story["summary"]]
    summary = summary_without(story, seen.has_read_all)
    seen.has_read(summary)
    told = {evidence_id(row) for row in (*quoted, *filter(None, [story["created"]]), *answer.get("episodes", []))}
    own = dug["file_commits"] if dug else [*story.get("matching_commits", []), *key]
    fresh = list(
        {
            row["commit"]: row for row in own if evidence_id(row) not in told and (full or not seen.has_shown(row))
        }.values()
    )
    if not full:
        # The screen goes to those that explain, and the JSON has the rest.
        fresh = sorted(fresh, key=lambda row: not row["reason"])[: _COMMITS if dug else _COMMITS_BESIDE_RULINGS]
    yield from section("What shaped it", seen.commits(sorted(fresh, key=lambda row: row["date"])))
    yield from section("Origin", wrapped(summary, 2, 12))
    if dug:
        elsewhere = dug["cross_references"][: None if full else _NAMING_COMMITS]
        yield from section("Named by commits to other files", seen.commits(elsewhere, 2 if full else 0))
        if full or not (fresh or answer.get("cautions")):
            yield from section("Other commits", seen.commits(dug["git_log"], 2 if full else 0))


def targets(contexts: Mapping[str, TargetContext], seen: Seen, are_unknown: bool, has_records: bool) -> Iterator[str]:
    """Each target's verdict and origin. With `are_unknown`, a target with no ruling is not called ungoverned."""
    no_ruling = "what governs it is not known yet" if are_unknown else "governed by no decision"
    for path, context in contexts.items():
        governing = context["governing_decisions"]
        verdict = f"governed by {', '.join(row['id'] for row in governing)}" if governing else no_ruling
        others = [*context["candidate_decisions"], *context.get("related", [])]
        story = context.get("origin_story")
        lines = [
            *(wrapped(f"Not binding here: {', '.join(row['id'] for row in others)}", 2) if others else []),
            *(wrapped(summary_without(story, seen.has_read_all), 2, 4) if story else []),
        ]
        if not (context["exists"] or governing):
            verdict = "does not exist"
        elif not has_records:
            verdict = ""
        yield from ["", bold(f"{path}: {verdict}" if verdict else path), *lines]
