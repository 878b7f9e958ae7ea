"""Combining two copies of a thread, or a thread and some posts."""

from collections.abc import Iterable

from gitwhy.discussions.thread import Post, Thread


def with_only(thread: Thread, posts: Iterable[Post]) -> Thread:
    """Returns a thread with its description and these posts. Of two with one id, the later in `posts` is kept."""
    by_id = {post.id: post for post in posts}
    # Of posts made in the same second, the one with the lower number came first.
    ordered = sorted(by_id.values(), key=lambda post: (post.created, len(post.id), post.id))
    return thread._replace(posts=(thread.posts[0], *ordered))


def with_more(thread: Thread, posts: Iterable[Post]) -> Thread:
    """Returns a thread with posts added, each in place of any with its id."""
    return with_only(thread, [*thread.posts[1:], *posts])


def refreshed(stored: Thread | None, listed: Thread) -> Thread:
    """Returns a thread as the forge lists it now, with the posts and commits that are stored for it."""
    if stored is None:
        return listed._replace(commits=_each_once(listed.commits, ()), is_partial=True)
    return listed._replace(
        posts=(listed.posts[0], *stored.posts[1:]),
        commits=_each_once(listed.commits, stored.commits),
        is_partial=stored.is_partial or stored.updated != listed.updated,
    )


def combined(ours: Thread, theirs: Thread) -> Thread:
    """Returns the newer of two clones' copies, with what only the other knows."""
    older, newer = sorted((theirs, ours), key=lambda thread: (thread.updated, not thread.is_partial))
    posts = sorted((*older.posts[1:], *newer.posts[1:]), key=lambda post: post.edited)
    # What a later, whole copy lacks was deleted on the forge.
    if newer.updated > older.updated and not newer.is_partial:
        remaining = {post.id for post in newer.posts}
        posts = [post for post in posts if post.id in remaining]
    return with_only(newer, posts)._replace(commits=_each_once(newer.commits, older.commits))


def _each_once(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *second)))
