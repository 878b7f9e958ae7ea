"""Recording and listing dated facts."""

from collections.abc import Sequence
from datetime import datetime

from gitwhy.actions.applying import apply
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.episodes import derived, recorded
from gitwhy.answers.sections.near_misses import near_misses
from gitwhy.answers.target import Target
from gitwhy.answers.types import EpisodeRow
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Episode, Event, Verb
from gitwhy.git.people import identity
from gitwhy.git.repository import Repository
from gitwhy.text.prose import shorten

_SUMMARY_CHARACTERS = 60


def add_episode(text: str, paths: Sequence[str], when: str | None) -> tuple[EpisodeRow, bool]:
    """Records an episode. Returns its row, and whether there is a remote that has yet to get it."""
    if not text.strip():
        raise GitWhyError(
            "an episode needs some text", 'say what happened, as in "Retries doubled the load during the outage"'
        )

    def planned(repo: Repository) -> tuple[Repository, Event, bool]:
        snapshot = Snapshot(repo)
        targets = [Target(snapshot, typed) for typed in paths]
        for target in targets:
            _require_known(snapshot, target)
        person, now = identity(repo)
        date = now.partition("T")[0] if when is None else _iso(when)
        episode = Episode(text.strip(), date, tuple(dict.fromkeys(target.shown for target in targets)))
        return repo, Event(Verb.EPISODE, *person, now, snapshot.tip or "", episode=episode), snapshot.names_approvers

    repo, event, has_approvers = open_repository(planned, timeout=None)
    summary = f"Episode: {shorten(text, _SUMMARY_CHARACTERS)}"
    return recorded(apply(repo, [], [event], summary, has_approvers=has_approvers))[0], bool(repo.remotes)


def _require_known(snapshot: Snapshot, target: Target) -> None:
    if not (target.exists or target.lineage.changes or "*" in target.path):
        near = near_misses(snapshot, target)
        hint = f"did you mean {near[0]}?" if near else "give a file or folder"
        raise GitWhyError(f"{target.shown} is not, and never was, in this repository", hint)


def list_episodes(repo: Repository, with_derived: bool) -> list[EpisodeRow]:
    """The recorded episodes and, if asked, those that history states; newest first."""
    inquiry = Inquiry(Snapshot(repo), full=True)
    found = recorded(inquiry.ledger.episodes)
    if with_derived:
        found += derived(inquiry, (change.commit for change in inquiry.history.changes([""])))
    return sorted(found, key=lambda row: row["date"], reverse=True)


def _iso(written: str) -> str:
    try:
        moment = datetime.fromisoformat(written.strip().replace("/", "-"))
    except ValueError:
        raise GitWhyError(
            f'"{written}" is not a date that can be read only one way', "write year, month and day, as in 2025-03-04"
        ) from None
    return moment.date().isoformat() if len(written.strip()) <= len("2025-03-04") else moment.isoformat()
