"""`git why discussions fetch`: first the lists that cover the whole project, then what each thread still lacks."""

import time
from typing import NamedTuple

from gitwhy.discussions.database import connected, database_path, fetch_lock
from gitwhy.discussions.forges.address import FetchOptions
from gitwhy.discussions.forges.failures import BadReplyError
from gitwhy.discussions.lists import ListPosition, ListReader, list_positions
from gitwhy.discussions.session import FetchSession, fetch_session
from gitwhy.discussions.status import LastFetch
from gitwhy.discussions.store import open_store_or_fail, write_fact
from gitwhy.discussions.times import from_seconds
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.text.words import count

_MOST_FAILURES_IN_A_ROW = 3
_TO_COMPLETE = """
SELECT name, comments FROM threads LEFT JOIN queue USING (name)
WHERE (is_partial OR queue.name IS NOT NULL) AND threads.updated >= ? ORDER BY threads.updated DESC
"""


class Fetched(NamedTuple):
    """What a fetch did."""

    changed: int
    """How many threads are new or have changed."""
    calls: int
    warnings: list[str]


def fetch_all(repo: Repository, options: FetchOptions, since: str = "") -> Fetched:
    """Fetches what is new, leaving out threads that last changed before `since`. What it has read is never lost."""
    with fetch_lock(database_path(repo)), fetch_session(repo, options) as session:
        try:
            listed_from = _read_lists(session, since)
            _complete_threads(session, since, listed_from)
        except GitWhyError as error:
            kept = f"; {count(len(session.changed), 'new or changed thread')} kept" if session.changed else ""
            raise GitWhyError(error.message + kept, error.hint) from error
        with session.writing() as writer:
            write_fact(writer.database, "fetched", LastFetch(from_seconds(time.time())))
        return Fetched(len(session.changed), session.api.client.calls, session.warnings)


def _read_lists(session: FetchSession, since: str) -> str:
    """Reads every list, and returns the time from which on they hold every post."""
    positions = {}
    if store := open_store_or_fail(session.repo):
        with connected(store.path) as database:
            positions = list_positions(database)
    readers = [
        ListReader(session, listing, positions.get(listing.name, ListPosition()), since)
        for listing in session.api.listings()
    ]
    while unfinished := [reader for reader in readers if not reader.is_done]:
        session.repo.deadline.report(f"Fetching threads and comments: {sum(each.rows for each in readers):,}", 0, 0)
        # The lists go back in time side by side, so a fetch that is stopped has the newest threads with their comments.
        max(unfinished, key=lambda each: (not each.position.began, each.position.reached)).read_page()
    refusals = {reader.listing.name: reader.refusal for reader in readers if reader.refusal}
    if len(refusals) == len(readers):
        raise next(iter(refusals.values()))
    if refusals:
        session.api.client.warnings.append(f"the project's {' and '.join(refusals)} are turned off, or hidden from you")
    return max(max(reader.position.start, reader.position.cut_at) for reader in readers)


def _complete_threads(session: FetchSession, since: str, listed_from: str) -> None:
    """Reads the rest of each thread, newest first. One that the forge fails on keeps no other from being read."""
    with connected(database_path(session.repo)) as database:
        queue = database.execute(_TO_COMPLETE, (since,)).fetchall()
    failure, in_a_row = None, 0
    for done, (name, comments) in enumerate(queue):
        session.repo.deadline.report("Fetching the rest of each thread", done, len(queue))
        try:
            session.complete(name, comments, listed_from)
            in_a_row = 0
        except BadReplyError as error:
            failure, in_a_row = GitWhyError(f"{name}: {error.message}", error.hint), in_a_row + 1
            if in_a_row == _MOST_FAILURES_IN_A_ROW:
                break
    if failure:
        raise failure
