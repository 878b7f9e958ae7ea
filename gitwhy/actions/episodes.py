"""Recording and listing dated facts."""

from collections.abc import Sequence
from datetime import datetime

from gitwhy.actions.applying import apply
from gitwhy.answers.episodes import derived, recorded
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import EpisodeRow
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Episode, Event, Verb
from gitwhy.git.people import identity
from gitwhy.git.repository import Repository
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import Project, open_project
from gitwhy.text.prose import shorten


def add_episode(text: str, paths: Sequence[str], when: str | None) -> tuple[EpisodeRow, bool]:
    """Returns its row, and whether there is a remote that has yet to get it."""
    if not text.strip():
        raise GitWhyError(
            "an episode needs some text", 'say what happened, as in "Retries doubled the load during the outage"'
        )

    def planned(project: Project) -> tuple[Repository, Event]:
        view = project.view()
        targets = [Target(view, typed) for typed in paths]
        for target in targets:
            if not (target.exists or target.lineage.changes or "*" in target.path):
                near = target.near_misses()
                raise GitWhyError(
                    f"{target.shown} is not, and never was, in this repository",
                    f"did you mean {near[0]}?" if near else "give a file or folder",
                )
        person, now = identity(project.repo)
        episode = Episode(
            text.strip(),
            _iso(when) if when is not None else now[:10],
            tuple(dict.fromkeys(target.shown for target in targets)),
        )
        return project.repo, Event(Verb.EPISODE, *person, now, view.tip or "", episode=episode)

    repo, event = open_project(planned, timeout=None)
    return recorded(apply(repo, [], [event], f"Episode: {shorten(text, 60)}"))[0], bool(repo.remotes)


def list_episodes(project: Project, with_derived: bool) -> list[EpisodeRow]:
    rows = Rows(Ledger(project.view()), full=True)
    found = recorded(rows.ledger.pages.episodes)
    if with_derived:
        found += derived(rows, (change.commit for change in rows.view.history.changes([""])))
    return sorted(found, key=lambda row: row["date"], reverse=True)


def _iso(written: str) -> str:
    try:
        moment = datetime.fromisoformat(written.strip().replace("/", "-"))
    except ValueError:
        raise GitWhyError(
            f'"{written}" is not a date that can be read only one way', "write year, month and day, as in 2025-03-04"
        ) from None
    return moment.date().isoformat() if len(written.strip()) <= 10 else moment.isoformat()
