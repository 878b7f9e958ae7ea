"""A thread as one line of JSON, as it is stored and shared. docs/format.md describes the fields."""

import json
from typing import Any, TypeVar

from gitwhy import limits
from gitwhy.discussions.thread import Post, Thread, ThreadKind, ThreadState
from gitwhy.errors import UnreadableError
from gitwhy.text.patterns import pattern

T = TypeVar("T")
VERSION = 1
MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What reading JSON of the wrong form raises."""
THREAD_NAME = pattern(r"[#!][1-9][0-9]{0,8}")
COMMIT_ID = pattern(r"[0-9a-f]{40}|[0-9a-f]{64}")
_TIME = pattern(r"(?:[0-9]{4}-[01][0-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-5][0-9]Z)?")
# No space, quote, bracket or control character, so that it can't end a link in Markdown, HTML or a terminal.
_WEB_ADDRESS = pattern(r"https?://[A-Za-z0-9._~:/?#@!$&*+,;=%-]{1,1000}")


def to_document(thread: Thread) -> str:
    """Returns a thread's JSON, within the limits. A field that has its default value is left out."""
    kept = _within_limits(thread)
    fields = _without_defaults(kept) | {"posts": [_without_defaults(post) for post in kept.posts]}
    return _json(fields)


def post_to_document(post: Post) -> str:
    """Returns one post's JSON, within the limits."""
    return _json(_without_defaults(_post_within_limits(post)))


def from_document(document: str | bytes) -> Thread:
    """Returns the thread in some JSON, or raises `UnreadableError`. Unknown fields are ignored."""
    try:
        fields = json.loads(document)
        thread = Thread(
            name=_field(fields, "name", ""),
            kind=ThreadKind(fields["kind"]),
            title=_field(fields, "title", ""),
            state=ThreadState(fields["state"]),
            url=_field(fields, "url", ""),
            updated=_time(fields, "updated"),
            posts=tuple(map(_post, fields["posts"])),
            closed=_time(fields, "closed"),
            is_not_planned=_field(fields, "is_not_planned", False),
            commits=tuple(filter(COMMIT_ID.fullmatch, _field(fields, "commits", []))),
            is_partial=_field(fields, "is_partial", False),
        )
    except MALFORMED as error:
        raise UnreadableError("a thread is not in the documented form") from error
    if not THREAD_NAME.fullmatch(thread.name) or not thread.posts:
        raise UnreadableError("a thread has no name or no description")
    return thread


def post_from_document(document: str) -> Post:
    """Returns the post in some JSON, or raises `UnreadableError`."""
    try:
        return _post(json.loads(document))
    except MALFORMED as error:
        raise UnreadableError("a post is not in the documented form") from error


def _post(fields: dict[str, Any]) -> Post:
    return Post(
        id=_field(fields, "id", ""),
        author=_field(fields, "author", ""),
        text=_field(fields, "text", ""),
        created=_time(fields, "created"),
        url=_field(fields, "url", ""),
        is_maintainer=_field(fields, "is_maintainer", False),
        is_bot=_field(fields, "is_bot", False),
        reply_to=_field(fields, "reply_to", ""),
        path=_field(fields, "path", ""),
        hunk=_field(fields, "hunk", ""),
        line=_field(fields, "line", 0),
        edited=_time(fields, "edited"),
    )


def web_address(url: str) -> str:
    """Returns the address if it is safe to make a link of, or else an empty text."""
    return url if _WEB_ADDRESS.fullmatch(url) else ""


def _field(fields: dict[str, Any], name: str, default: T) -> T:
    value: T = fields.get(name, default)
    if type(value) is not type(default):
        raise TypeError(name)
    return value


def _time(fields: dict[str, Any], name: str) -> str:
    if not _TIME.fullmatch(value := _field(fields, name, "")):
        raise ValueError(name)
    return value


def _json(fields: dict[str, object]) -> str:
    # JSON can spell half of a surrogate pair, which UTF-8 can't.
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace").decode()


def _without_defaults(record: Thread | Post) -> dict[str, object]:
    return {name: value for name, value in record._asdict().items() if value or name not in record._field_defaults}


def _within_limits(thread: Thread) -> Thread:
    posts: dict[str, Post] = {}
    room = limits.THREAD_CHARACTERS
    for post in map(_post_within_limits, thread.posts[: limits.THREAD_POSTS]):
        room -= len(post.text) + len(post.hunk)
        if room < 0:
            break
        posts.setdefault(post.id, post)
    return thread._replace(
        title=_cut(thread.title, limits.LABEL_CHARACTERS),
        url=web_address(thread.url),
        posts=tuple(posts.values()),
        commits=thread.commits[: limits.THREAD_COMMITS],
    )


def _post_within_limits(post: Post) -> Post:
    hunk_lines = post.hunk[-limits.HUNK_CHARACTERS :].split("\n")
    return post._replace(
        id=_cut(post.id, limits.LABEL_CHARACTERS),
        author=_cut(post.author, limits.LABEL_CHARACTERS),
        text=_cut(post.text, limits.POST_CHARACTERS),
        url=web_address(post.url),
        reply_to=_cut(post.reply_to, limits.LABEL_CHARACTERS),
        path=_cut(post.path, limits.LABEL_CHARACTERS),
        hunk="\n".join(hunk_lines[-limits.HUNK_LINES :]),
    )


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
