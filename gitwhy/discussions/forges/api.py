"""What a fetch needs of each kind of forge, and the reading of pages that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from urllib.parse import urlencode, urlsplit

from gitwhy.discussions.documents import COMMIT_ID, MALFORMED, THREAD_NAME
from gitwhy.discussions.forges.failures import RefusedCallError
from gitwhy.discussions.thread import Post, Thread
from gitwhy.text.patterns import pattern

if TYPE_CHECKING:
    from gitwhy.discussions.forges.client import ApiClient

T = TypeVar("T")
Fields = dict[str, Any]
PAGE_SIZE = 100
DESCRIPTION = "description"
"""The id of a thread's first post."""
_BOT_NAME = pattern(r"(?i).*(?:\[bot\]|[-_]bot|-robot)|(?:project|group)_\d+_bot.*|gitea-actions|forgejo-actions")
_MOST_PAGES_OF_A_THREAD = 100


class ListedThread(NamedTuple):
    """A thread with only its description, and how many comments the forge says that it has."""

    thread: Thread
    comments: int | None


class ListedPost(NamedTuple):
    """A post from a list that covers the whole project."""

    thread_name: str
    post: Post


class ConfidentialIssue(NamedTuple):
    """An issue that must not be stored."""

    name: str


Listed = ListedThread | ListedPost | ConfidentialIssue


class Listing(NamedTuple):
    """One of the lists that cover a whole project."""

    name: str
    path: str
    query: Mapping[str, str]
    since_parameter: str
    """Empty if the list can't be asked for only what is new."""
    read: Callable[[Fields], Listed]
    is_newest_first: bool = True


class ListPage(NamedTuple):
    """Some rows of a list, and what to ask for to get the next ones."""

    rows: list[Any]
    next_page: str


class ForgeApi(ABC):
    """One project on a forge."""

    size_parameter = "per_page"
    settling_seconds = 1
    """For this long after a thread's `updated`, it can change without getting a later one."""
    statuses_of_a_list_turned_off: tuple[int, ...] = (404, 410)

    def __init__(self, client: "ApiClient") -> None:
        self.client = client
        self.address = client.address
        self.malformed = 0
        """How many rows were skipped because they are not as documented."""

    @property
    @abstractmethod
    def project_path(self) -> str:
        """The project's path below the API's root."""

    @abstractmethod
    def listings(self) -> list[Listing]:
        """Returns the lists that a whole fetch reads, those of threads first."""

    @abstractmethod
    def thread(self, name: str) -> ListedThread | ConfidentialIssue | None:
        """Returns the thread with a name, if the project has it."""

    @abstractmethod
    def requests_holding(self, commit: str) -> list[ListedThread]:
        """Returns the pull requests that hold a commit."""

    @abstractmethod
    def posts(self, stored: Thread, comments: int | None, *, is_listed: bool) -> Iterator[Post]:
        """Yields all of a thread's posts but its description.

        If it `is_listed`, it already holds what the project's lists have for it, which then needs no call.
        """

    def target(self, path: str, query: Mapping[str, object] | None = None) -> str:
        """Returns the path and query of something below the project."""
        whole = f"{urlsplit(self.address.api).path}/{self.project_path}/{path}".rstrip("/")
        return f"{whole}?{urlencode(query)}" if query else whole

    def first_page(self, path: str, query: Mapping[str, str] | None = None) -> str:
        """Returns the path and query of a list's first page."""
        return self.target(path, {**(query or {}), self.size_parameter: PAGE_SIZE, "page": 1})

    def page(self, target: str) -> ListPage:
        """Returns one page of a list."""
        reply = self.client.get(target)
        if not isinstance(reply.body, list):
            raise self.client.bad_reply("is not a list")
        return ListPage(reply.body, self.page_after(target, len(reply.body), reply.total) or reply.next_page)

    def page_after(self, target: str, rows: int, total: int | None) -> str:
        """Returns the next page on a forge that gives no link to it."""
        return ""

    def rows(self, path: str, read: Callable[[Fields], T], most_pages: int = _MOST_PAGES_OF_A_THREAD) -> Iterator[T]:
        """Yields what `read` makes of each row of a short list. A list that is not there is empty."""
        try:
            for page in islice(self._pages(self.first_page(path)), most_pages):
                yield from self.read_each(page.rows, read)
        except RefusedCallError as error:
            if not error.is_missing:
                raise

    def one(self, path: str, read: Callable[[Fields], T]) -> T | None:
        """Returns what `read` makes of one object, or None if it is not there."""
        try:
            return next(iter(self.read_each([self.client.get(self.target(path)).body], read)), None)
        except RefusedCallError as error:
            if not error.is_missing:
                raise
            return None

    def read_each(self, rows: Iterable[Any], read: Callable[[Fields], T]) -> list[T]:
        """Returns what `read` makes of each row. One that is malformed hides no other."""
        found = []
        for row in rows:
            try:
                found.append(read(row))
            except MALFORMED:
                self.malformed += 1
        return found

    def _pages(self, target: str) -> Iterator[ListPage]:
        while target:
            yield (page := self.page(target))
            target = page.next_page if page.rows else ""


def text_of(fields: Fields, name: str) -> str:
    """Returns a field that is a text, null or absent."""
    value = fields.get(name) or ""
    if not isinstance(value, str):
        raise TypeError(name)
    return value


def count_of(fields: Fields, name: str) -> int | None:
    """Returns a field that counts something, if it is there."""
    value = fields.get(name)
    return value if type(value) is int and 0 <= value < 2**31 else None


def thread_name(sign: str, number: object) -> str:
    """Returns a name such as `#12`."""
    if not THREAD_NAME.fullmatch(name := f"{sign}{number}"):
        raise ValueError(name)
    return name


def commit_ids(*values: str | None) -> tuple[str, ...]:
    """Returns those of some values that are ids of commits, each once."""
    return tuple(dict.fromkeys(value for value in values if value and COMMIT_ID.fullmatch(value)))


def author_name(login: str) -> str:
    """Returns a login, or an empty text for the one that every forge gives to deleted accounts."""
    return "" if login.lower() == "ghost" else login


def is_bot_name(login: str) -> bool:
    """Tells whether a login is of a form that bots have."""
    return bool(_BOT_NAME.fullmatch(login))
