"""Path mode as text: the verdict, the rulings, and then what binds nobody."""

from collections.abc import Iterator, Mapping

from gitwhy.answers.types import OriginStory, PathAnswer, TargetContext
from gitwhy.cli.views.parts import Seen, bold, headline, more, ruling, section, wrapped
from gitwhy.text.words import count

_IN_FULL = 3
_COMMITS = 4


def render(answer: PathAnswer, full: bool) -> Iterator[str]:
    seen = Seen()
    yield bold(_verdict(answer))
    if near := answer.get("did_you_mean"):
        moved = "origin_story" in answer and answer["origin_story"]["commit_count"]
        yield f"It is now {near[0]}" if moved else f"Did you mean {' or '.join(near)}?"
    for index, row in enumerate(answer["decisions"]):
        yield from ["", *ruling(row)] if full or index < _IN_FULL else headline(row)
    yield from more(answer.get("decisions_omitted", 0))
    yield from section("Not accepted, not binding", seen.records(answer.get("candidates", [])))
    yield from section("Withdrawn, not binding", seen.records(answer.get("history", [])))
    yield from section("May relate (a guess, not binding here)", seen.records(answer.get("related", [])))
    if lines := answer.get("lines"):
        yield from section(
            f"Lines {lines['start']}-{lines['end']}",
            [*seen.comments(lines["comments"]), *seen.commits(lines["commits"], 3)],
        )
    yield from section("Episodes", seen.episodes(answer.get("episodes", [])))
    if "target_context" in answer:
        yield from targets(answer["target_context"])
        return
    yield from section("Comments that give a reason", seen.comments(answer.get("code_rationale", [])))
    story = answer.get("origin_story")
    if story and (answer["exists"] or story["commit_count"]):
        yield from section("Origin", _origin(story, seen))
    if not lines or full:
        yield from _history(answer, seen, full)


def _verdict(answer: PathAnswer) -> str:
    names = list(answer.get("target_context", [answer["path"]]))
    subject = (
        f"These {len(names)} paths are" if len(names) > 1 else f"{'This repository' if names == ['.'] else names[0]} is"
    )
    alignment = answer["alignment"]
    if alignment["active_count"]:
        stale = f", {alignment['stale_count']} in need of review" if alignment["stale_count"] else ""
        return f"{subject} governed by {count(alignment['active_count'], 'decision')}{stale}" + (
            "" if answer["exists"] else ", and does not exist now"
        )
    if not answer["exists"] and len(names) == 1:
        return f"{answer['path']} does not exist" + (
            " any more" if "origin_story" in answer and answer["origin_story"]["commit_count"] else ""
        )
    return f"{subject} governed by no decision"


def _origin(story: OriginStory, seen: Seen) -> list[str]:
    for row in [*filter(None, [story["created"]]), *story.get("key_commits", [])]:
        if row["reason"] and row["reason"] in story["summary"]:
            seen.again(row)
    return wrapped(story["summary"], 2, 12)


def _history(answer: PathAnswer, seen: Seen, full: bool) -> Iterator[str]:
    story, dug = answer.get("origin_story"), answer.get("git_archaeology")
    if story is None:
        return
    created = story["created"]["commit"] if story["created"] else None
    told = [row for row in story.get("key_commits", []) if row["reason"] and row["reason"] in story["summary"]]
    own = dug["file_commits"] if dug else [*story.get("matching_commits", []), *story.get("key_commits", [])]
    fresh = list({row["commit"]: row for row in own if row["commit"] != created and row not in told}.values())
    if not full:
        # The screen goes to those that explain, and the JSON has the rest.
        fresh = sorted(fresh, key=lambda row: not row["reason"])[: _COMMITS if dug else 2]
    yield from section("What shaped it", seen.commits(sorted(fresh, key=lambda row: row["date"])))
    if dug:
        yield from section(
            "Named by commits to other files",
            seen.commits(dug["cross_references"][: None if full else 2], 2 if full else 0),
        )
        if full or not fresh:
            yield from section("Other commits", seen.commits(dug["git_log"], 2 if full else 0))


def targets(contexts: Mapping[str, TargetContext]) -> Iterator[str]:
    for path, context in contexts.items():
        governing = context["governing_decisions"]
        verdict = f"governed by {', '.join(row['id'] for row in governing)}" if governing else "governed by no decision"
        others = [*context["candidate_decisions"], *context.get("related", [])]
        lines = [
            *(wrapped(f"Not binding here: {', '.join(row['id'] for row in others)}", 2) if others else []),
            *(wrapped(context["origin_story"]["summary"], 2, 4) if "origin_story" in context else []),
        ]
        yield from ["", bold(f"{path}: {verdict if context['exists'] or governing else 'does not exist'}"), *lines]
