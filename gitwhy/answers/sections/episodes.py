"""Dated facts bound to files: those recorded, and those that history states outright."""

from collections.abc import Iterable, Sequence

from gitwhy.answers.evidence import commit_ref, event_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import EpisodeRow, PathAnswer
from gitwhy.events.event import Event
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.message import FACT_TRAILERS, Message, reason_of
from gitwhy.history.significance import SWEEPING
from gitwhy.text import globs
from gitwhy.text.filenames import within
from gitwhy.text.prose import shorten

_REVERTS = 3
_FACTS = 10
_PATHS = 10
_FACT_CHARACTERS = 500


def add_episodes(answer: PathAnswer, subject: Subject) -> None:
    """Sets `episodes`, if there are any."""
    if rows := episodes_of(subject.inquiry, subject.targets):
        answer["episodes"] = rows


def episodes_of(inquiry: Inquiry, targets: Sequence[Target]) -> list[EpisodeRow]:
    """The episodes that were recorded for any name of the targets, and then those in their commits."""
    names = [name for target in targets for name in (target.path, *target.lineage.former_paths)]
    events = [
        event
        for event in inquiry.ledger.episodes
        if event.episode and any(_is_about(path, name) for path in event.episode.paths for name in names)
    ]
    return [*recorded(events), *derived(inquiry, (commit for target in targets for commit in target.lineage.commits))]


def recorded(events: Iterable[Event]) -> list[EpisodeRow]:
    """The rows of the episodes among some events, newest first."""
    rows: list[EpisodeRow] = [
        {
            "text": fact.text,
            "date": fact.date,
            "paths": list(fact.paths),
            "by": event.name,
            "provenance": "note",
            "evidence_refs": [event_ref(event.id)],
        }
        for event in events
        if (fact := event.episode)
    ]
    return sorted(rows, key=lambda row: row["date"], reverse=True)


def derived(inquiry: Inquiry, commits: Iterable[Commit]) -> list[EpisodeRow]:
    """The rows of what some commits' trailers state, and of the latest reverts among them that give a reason."""
    listed = sorted(set(commits), key=lambda commit: commit.order, reverse=True)
    facts = (commit for commit in listed if commit.kind == Kind.FACT)
    reverts = (each for each in listed if each.kind == Kind.REVERT and each.weight and each.width <= SWEEPING)
    chosen = [*inquiry.capped(facts, _FACTS), *inquiry.capped(reverts, _REVERTS)]
    if not chosen:
        return []
    messages = inquiry.commits.messages(commit.oid for commit in chosen)
    paths: dict[int, set[str]] = {commit.seq: set() for commit in chosen}
    for change in inquiry.history.changes_of(list(paths)):
        paths[change.commit.seq].add(change.path)
    return [
        {
            "text": text,
            "date": commit.date,
            "paths": inquiry.capped(sorted(paths[commit.seq]), _PATHS),
            "by": row["author"],
            "provenance": "commit",
            "evidence_refs": [commit_ref(commit.oid)],
        }
        for commit, row in zip(chosen, inquiry.commits.rows(commit.oid for commit in chosen), strict=True)
        for text in _stated_in(messages[commit.oid])
    ]


def _stated_in(message: Message) -> list[str]:
    """The facts in a message's trailers or, for a revert, its subject and reason."""
    trailers = [(key, value) for key, value in message.trailers if key in FACT_TRAILERS and value]
    if trailers:
        return [f"{key.capitalize()}: {shorten(value, _FACT_CHARACTERS)}" for key, value in trailers]
    reason = reason_of(message)
    if reason == message.subject:
        return [reason]
    return [f"{message.subject}. {reason}"] if reason else []


def _is_about(path: str, name: str) -> bool:
    """Whether an episode's path takes in a file or folder, or lies inside it."""
    if path == "." or within(name, path) or within(path, name):
        return True
    return "*" in path and globs.matches(path, name)
