"""Path mode as text: the verdict, the rulings, and then what binds nobody."""

from collections.abc import Iterator, Mapping
from typing import Any

from gitwhy.answers.lanes.table import LANES
from gitwhy.answers.types import OriginStory, PathAnswer, TargetContext
from gitwhy.cli.views.parts import Seen, bold, evidence_id, headline, lacks_rulings, more, ruling, section, wrapped
from gitwhy.text.words import count

_IN_FULL = 3
_COMMITS = 4


def render(answer: PathAnswer, full: bool) -> Iterator[str]:
    """The lines of an answer about paths."""
    seen = Seen()
    yield bold(_verdict(answer))
    if near := answer.get("did_you_mean"):
        yield f"It is now {near[0]}" if _has_history(answer) else f"Did you mean {' or '.join(near)}?"
    for index, row in enumerate(answer["decisions"]):
        yield from ["", *ruling(row)] if full or index < _IN_FULL else headline(row)
    yield from more(answer.get("decisions_omitted", 0))
    fields: Mapping[str, Any] = answer
    for lane in LANES:
        if lane.heading:
            yield from section(lane.heading, seen.rows(fields.get(lane.place, [])))
    if lines := answer.get("lines"):
        commits = seen.commits(lines["commits"][: None if full else _COMMITS], 3)
        yield from section(f"Lines {lines['start']}-{lines['end']}", [*seen.comments(lines["comments"]), *commits])
    whole_file = full or not lines
    if whole_file:
        yield from section("Episodes", seen.episodes(answer.get("episodes", [])))
        yield from section("Comments that give a reason", seen.comments(answer.get("code_rationale", [])))
    if "target_context" in answer:
        yield from targets(answer["target_context"], lacks_rulings(answer))
    elif (story := answer.get("origin_story")) and (answer["exists"] or story["commit_count"]):
        yield from section("Origin", wrapped(story["summary"], 2, 12))
        yield from _history(answer, story, seen, full) if whole_file else ()


def _has_history(answer: PathAnswer) -> bool:
    return "origin_story" in answer and answer["origin_story"]["commit_count"] > 0


def _verdict(answer: PathAnswer) -> str:
    paths = len(answer.get("target_context", ()))
    name = "This repository" if answer["path"] == "." else answer["path"]
    subject = f"These {paths} paths are" if paths else f"{name} is"
    governing, stale = answer["alignment"]["active_count"], answer["alignment"]["stale_count"]
    absent = not answer["exists"] and not paths
    if lacks_rulings(answer):
        if governing:
            return f"{subject} governed by at least {count(governing, 'decision')}"
        return (
            f"Time ran out before it could be told what governs {f'these {paths} paths' if paths else answer['path']}"
        )
    if governing:
        review = f", {stale} in need of review" if stale else ""
        return f"{subject} governed by {count(governing, 'decision')}{review}{', and does not exist now' * absent}"
    if absent:
        return f"{name} does not exist{' any more' * _has_history(answer)}"
    return f"{subject} governed by no decision"


def _history(answer: PathAnswer, story: OriginStory, seen: Seen, full: bool) -> Iterator[str]:
    dug, key = answer.get("git_archaeology"), story.get("key_commits", [])
    quoted = [row for row in key if row["reason"] and row["reason"][:80] in story["summary"]]
    told = {evidence_id(row) for row in (*quoted, *filter(None, [story["created"]]), *answer.get("episodes", []))}
    own = dug["file_commits"] if dug else [*story.get("matching_commits", []), *key]
    fresh = list({row["commit"]: row for row in own if evidence_id(row) not in told}.values())
    if not full:
        # The screen goes to those that explain, and the JSON has the rest.
        fresh = sorted(fresh, key=lambda row: not row["reason"])[: _COMMITS if dug else 2]
    yield from section("What shaped it", seen.commits(sorted(fresh, key=lambda row: row["date"])))
    if dug:
        elsewhere = dug["cross_references"][: None if full else 2]
        yield from section("Named by commits to other files", seen.commits(elsewhere, 2 if full else 0))
        if full or not fresh:
            yield from section("Other commits", seen.commits(dug["git_log"], 2 if full else 0))


def targets(contexts: Mapping[str, TargetContext], are_unknown: bool) -> Iterator[str]:
    """Each target's verdict and origin. With `are_unknown`, a target with no ruling is not called ungoverned."""
    no_ruling = "what governs it is not known yet" if are_unknown else "governed by no decision"
    for path, context in contexts.items():
        governing = context["governing_decisions"]
        verdict = f"governed by {', '.join(row['id'] for row in governing)}" if governing else no_ruling
        others = [*context["candidate_decisions"], *context.get("related", [])]
        lines = [
            *(wrapped(f"Not binding here: {', '.join(row['id'] for row in others)}", 2) if others else []),
            *(wrapped(context["origin_story"]["summary"], 2, 4) if "origin_story" in context else []),
        ]
        yield from ["", bold(f"{path}: {verdict if context['exists'] or governing else 'does not exist'}"), *lines]
