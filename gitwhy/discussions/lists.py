"""Reading the lists that cover a whole project, so that a fetch can stop at any page and carry on later."""

from http import HTTPStatus
from typing import NamedTuple

from gitwhy.discussions.database import Connection
from gitwhy.discussions.forges.api import PAGE_SIZE, Fields, Listed, Listing, ListPage
from gitwhy.discussions.forges.failures import RefusedCallError
from gitwhy.discussions.session import FetchSession, store_listed
from gitwhy.discussions.store import read_fact, write_fact
from gitwhy.discussions.times import in_utc

_PREFIX = "list of "
# What a forge answers for a page that is too deep, or for a link that has expired.
_BAD_PAGE = (HTTPStatus.BAD_REQUEST, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.UNPROCESSABLE_ENTITY)


class ListPosition(NamedTuple):
    """How far a list has been read. Every time is the forge's own, so this machine's clock doesn't matter."""

    start: str = ""
    """What changed before this was not asked for. It is the earliest `--since`."""
    end: str = ""
    """What changed from `start` up to this is stored."""
    cut_at: str = ""
    """The forge did not list what changed before this."""
    next_page: str = ""
    """Where an unfinished pass goes on. The fields below are that pass's."""
    asked: str = ""
    """Its `--since`."""
    since: str = ""
    began: str = ""
    newest: str = ""
    reached: str = ""


def list_positions(database: Connection) -> dict[str, ListPosition]:
    """Returns how far each list has been read, by its name."""
    names = [name for (name,) in database.execute("SELECT name FROM facts WHERE name LIKE ?", (f"{_PREFIX}%",))]
    return {name.removeprefix(_PREFIX): read_fact(database, name, ListPosition) or ListPosition() for name in names}


class ListReader:
    """Reads one list: the rest of a pass that was stopped, if there is one, and then a pass over what is new."""

    def __init__(self, session: FetchSession, listing: Listing, position: ListPosition, asked: str) -> None:
        self.listing = listing
        self.position = position
        self.rows = 0
        self.is_done = False
        self.refusal: RefusedCallError | None = None
        """Set if the project has no such list, or hides it."""
        self._session = session
        self._asked = asked
        self._seen: set[str] = set()
        self._is_resumed = bool(position.next_page) and position.asked == asked
        if not self._is_resumed:
            self._begin_pass()

    def read_page(self) -> None:
        """Reads the next page, and stores it with the new position in one transaction."""
        api, before = self._session.api, self.position
        if before.next_page in self._seen:
            raise api.client.bad_reply("links to a page that was already read")
        try:
            page = api.page(before.next_page)
        except RefusedCallError as error:
            self._handle_refusal(error)
            return
        self._seen.add(before.next_page)
        dated = api.read_each(page.rows, self._read_row)
        if page.rows and not dated and not before.began:
            raise api.client.bad_reply(f"is not a list of {self.listing.name}")
        times = [time for time, _ in dated]
        self.position = before._replace(
            began=before.began or api.client.now,
            newest=max([before.newest, *times]),
            reached=min(times, default=before.reached),
            next_page=page.next_page,
        )
        wanted = [item for time, item in dated if time >= before.since]
        self.rows += len(wanted)
        if self._is_last(page):
            # GitHub ends a very long list early, and the only sign is that its last page is full.
            self._end_pass(is_cut=len(wanted) >= PAGE_SIZE and bool(before.began) and not page.next_page)
        self._save(wanted)

    def _read_row(self, fields: Fields) -> tuple[str, Listed]:
        return in_utc(fields.get("updated_at") or fields["created_at"]), self.listing.read(fields)

    def _is_last(self, page: ListPage) -> bool:
        is_past_since = self.listing.is_newest_first and "" < self.position.reached < self.position.since
        return is_past_since or not page.rows or not page.next_page

    def _handle_refusal(self, error: RefusedCallError) -> None:
        api, is_first_page = self._session.api, not self.position.began
        if is_first_page and error.status in api.statuses_of_a_list_turned_off:
            self.refusal, self.is_done = error, True
        elif self._is_resumed and not self._seen and (error.is_missing or error.status in _BAD_PAGE):
            self._begin_pass()
        elif not is_first_page and error.status in _BAD_PAGE and self.listing.is_newest_first:
            api.client.warnings.append(f"the list of {self.listing.name} ends early: {error.message}")
            self._end_pass(is_cut=True)
            self._save([])
        else:
            raise error

    def _begin_pass(self) -> None:
        start, end, cut_at = self.position[:3]
        since = end if end and self._asked >= start else self._asked
        listing = self.listing
        only_new = {listing.since_parameter: since} if since and listing.since_parameter else {}
        first_page = self._session.api.first_page(listing.path, {**listing.query, **only_new})
        self.position = ListPosition(start, end, cut_at, first_page, self._asked, since)
        self._is_resumed = False
        self._seen.clear()

    def _end_pass(self, *, is_cut: bool) -> None:
        done = self.position
        self.position = ListPosition(
            start=min(done.start, done.asked) if done.end else done.asked,
            # What changed after the pass began may have been missed, even if something later was seen.
            end=max(done.end, min(done.newest, done.began)),
            cut_at=done.reached if is_cut and self.listing.is_newest_first else done.cut_at,
        )
        if self._is_resumed:
            self._begin_pass()
        else:
            self.is_done = True

    def _save(self, items: list[Listed]) -> None:
        with self._session.writing() as writer:
            store_listed(writer, items)
            write_fact(writer.database, f"{_PREFIX}{self.listing.name}", self.position)
