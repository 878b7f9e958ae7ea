"""What the judge is told of a passage's part in its thread: who wrote it, where, and in answer to what."""

import math
from collections import Counter
from collections.abc import Iterator

from gitwhy.discussions.thread import Post, Thread, ThreadKind, ThreadState
from gitwhy.reasons.passage import Features, Tied
from gitwhy.reasons.threads.library import Library
from gitwhy.text.words import terms

_STANDING_OF_A_MAINTAINER = 0.7
_ASKS_WHY = frozenset(terms("reason rationale purpose needed necessary explain understand"))


def is_declined(thread: Thread) -> bool:
    """Returns whether a thread was closed with nothing merged. An issue that was fixed looks the same."""
    return thread.state is ThreadState.CLOSED


def thread_features(thread: Thread) -> Features:
    """Returns what the judge is told of a thread itself."""
    return {
        f"{thread.state} {thread.kind}": 1,
        "not planned": thread.is_not_planned,
        "posts": math.log(len(thread.posts)),
    }


def with_roles(library: Library, thread: Thread) -> Iterator[Tied]:
    """Yields each passage of a thread with its features."""
    opening, passages = thread.posts[0], library.passages(thread)
    posts = list({each.post.id: each.post for each in passages if each.post}.values())
    talk = [each for each in posts if not each.path and each.id != opening.id]
    before_closing = [each.id for each in talk if each.created <= thread.closed]
    of_others = [each.id for each in talk if each.author != opening.author]
    seen = Counter[str]()
    for passage in passages:
        post = passage.post or opening
        is_own = post.author == opening.author
        standing = max(library.standing.get(post.author, 0), _STANDING_OF_A_MAINTAINER * post.is_maintainer)
        role = _role(post, opening, is_title=not seen and passage.text == " ".join(thread.title.split()))
        yield passage, thread_features(thread) | {
            role: 1,
            f"{role} of a {ThreadKind.PULL}": thread.kind is ThreadKind.PULL,
            "by its opener": is_own,
            "by a maintainer": post.is_maintainer,
            "by a regular": standing,
            "a regular's answer": standing * (not is_own),
            "first answer": post.id in of_others[:1],
            "last before closing": post.id in before_closing[-1:],
            "after closing": bool(thread.closed) and post.created > thread.closed,
            "position in post": math.log1p(seen[post.id]),
            "answers a question": passage.heading.endswith("?"),
            "answers a why": "why" in passage.heading.lower() or not _ASKS_WHY.isdisjoint(terms(passage.heading)),
            "asks": passage.text.count("?") / (passage.text.count(". ") + passage.text.count("?") + 1),
        }  # fmt: skip
        seen[post.id] += 1


def _role(post: Post, opening: Post, *, is_title: bool) -> str:
    if post.id == opening.id:
        return "title" if is_title else "description"
    return "comment" if not post.path else "reply in a review" if post.reply_to else "review comment"
