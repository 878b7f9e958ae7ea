"""`git why discussions status` and `drop`."""

from typing import NamedTuple, NotRequired, TypedDict

from gitwhy.cache.recovery import discard_cache
from gitwhy.discussions.database import connected, database_path, delete_database, fetch_lock
from gitwhy.discussions.lists import list_positions
from gitwhy.discussions.store import open_store_or_fail, read_fact
from gitwhy.git.repository import Repository

_TOTALS = "SELECT count(*), max(updated), coalesce(sum(is_partial), 0) FROM threads"


class LastFetch(NamedTuple):
    """When a whole fetch last ran to its end."""

    at: str


class DiscussionsStatus(TypedDict):
    """What a clone holds. With no threads there is only `threads`."""

    threads: int
    forge: NotRequired[str]
    url: NotRequired[str]
    updated: NotRequired[str | None]
    """When the newest thread last changed."""
    fetched: NotRequired[str | None]
    """When a whole fetch last ran to its end in this clone."""
    since: NotRequired[str | None]
    """Threads that last changed before this were left out."""
    unfinished_lists: NotRequired[list[str]]
    unfinished_threads: NotRequired[int]


def discussions_status(repo: Repository) -> DiscussionsStatus:
    """Returns how many threads there are, from where, how recent, and what is left to fetch."""
    if not (store := open_store_or_fail(repo)):
        return {"threads": 0}
    with connected(store.path) as database:
        threads, updated, partial = database.execute(_TOTALS).fetchone()
        positions, last = list_positions(database), read_fact(database, "fetched", LastFetch)
    return {
        "threads": threads,
        "forge": store.source.forge,
        "url": store.source.url,
        "updated": updated,
        "fetched": last.at if last else None,
        "since": max((position.start for position in positions.values()), default="") or None,
        "unfinished_lists": sorted(name for name, position in positions.items() if position.next_page),
        "unfinished_threads": partial,
    }


def drop_discussions(repo: Repository) -> bool:
    """Deletes the stored threads, even damaged ones, and tells whether there were any."""
    with fetch_lock(path := database_path(repo)):
        if existed := delete_database(path):
            # It holds their words, in its indexes and its quotes.
            discard_cache(repo.common_dir)
        return existed
