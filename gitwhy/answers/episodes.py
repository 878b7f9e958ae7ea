"""Dated facts bound to files: those recorded, and those that history states outright."""

from collections.abc import Iterable, Sequence

from gitwhy.answers.evidence import commit_ref, event_ref
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import EpisodeRow
from gitwhy.events.event import Event
from gitwhy.history.message import FACT_TRAILERS, reason_of
from gitwhy.history.model import Commit, Kind
from gitwhy.history.significance import SWEEPING
from gitwhy.text import globs
from gitwhy.text.filenames import within
from gitwhy.text.prose import shorten

_DERIVED = 3
_PATHS = 10


def recorded(events: Iterable[Event]) -> list[EpisodeRow]:
    """Newest first."""
    found: list[EpisodeRow] = [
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
    return sorted(found, key=lambda row: row["date"], reverse=True)


def derived(rows: Rows, commits: Iterable[Commit]) -> list[EpisodeRow]:
    """All that trailers state, and the latest reverts."""
    listed = sorted(set(commits), key=lambda commit: commit.order, reverse=True)
    reverts = rows.capped(
        (commit for commit in listed if commit.kind == Kind.REVERT and commit.width <= SWEEPING), _DERIVED
    )
    chosen = [*rows.capped((commit for commit in listed if commit.kind == Kind.FACT), 10), *reverts]
    messages = rows.messages(commit.oid for commit in chosen)
    changes = rows.view.history.changes_of([commit.seq for commit in chosen]) if chosen else []
    found: list[EpisodeRow] = []
    for commit, row in zip(chosen, rows.commits(commit.oid for commit in chosen), strict=True):
        message = messages[commit.oid][1]
        facts = [
            f"{key.capitalize()}: {shorten(value, 500)}"
            for key, value in message.trailers
            if key in FACT_TRAILERS and value
        ]
        reason = reason_of(message)
        paths = rows.capped(sorted({change.path for change in changes if change.commit == commit}), _PATHS)
        found += (
            {
                "text": text,
                "date": commit.date,
                "paths": paths,
                "by": row["author"],
                "provenance": "commit",
                "evidence_refs": [commit_ref(commit.oid)],
            }
            for text in facts
            or [f"{message.subject}. {reason}" if reason not in ("", message.subject) else message.subject]
        )
    return found


def episodes_of(rows: Rows, targets: Sequence[Target]) -> list[EpisodeRow]:
    names = [name for target in targets for name in (target.path, *target.lineage.former_paths)]

    def bound(path: str) -> bool:
        return any(
            path == "." or within(name, path) or within(path, name) or ("*" in path and globs.matches(path, name))
            for name in names
        )

    facts = recorded(
        event for event in rows.ledger.pages.episodes if event.episode and any(map(bound, event.episode.paths))
    )
    return [*facts, *derived(rows, (commit for target in targets for commit in target.lineage.commits))]
