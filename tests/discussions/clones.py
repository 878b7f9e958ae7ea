"""Fetching into a clone, and reading what it then holds."""

import contextlib

from gitwhy.discussions.store import open_store
from gitwhy.git.repository import Repository

STORE = ".git/gitwhy-discussions.sqlite"
QUESTION = "Why 7 seconds?"
REASON = "The gateway bans clients that retry within 7 s, so we must never go below that."
REFUSAL = "We won't add jitter, because the gateway already spreads its replies."
RETRY = "def backoff(attempt):\n    delay = 2**attempt\n    return delay\n"
CAPPED = RETRY.replace("return delay", "return max(delay, 7)")


def fetch(repo, server, *options):
    return repo.why("discussions", "fetch", "--api", server.api, *options)


def refused(repo, server):
    return repo.refused("discussions", "fetch", "--api", server.api)


def stored(repo):
    opened = Repository(str(repo.path))
    with contextlib.closing(opened.git):
        store = open_store(opened)
        return {thread.name: thread for part in store.parts() for thread in store.threads_in(part)} if store else {}


def texts(repo):
    return {name: [post.text for post in thread.posts] for name, thread in stored(repo).items()}


def files_holding(folder, text):
    return [file for file in folder.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def tell(github, squashed="b" * 40):
    """Issue #1 is fixed by #2, which is reviewed and squashed. #3 is declined. Returns what a clone should hold."""
    github.open("Banned during outages", "We get HTTP 403 after each outage.")
    github.request("Wait longer", "Fixes #1", merged_as=squashed)
    asked = github.comment_on_line(2, QUESTION, by="bob")
    github.comment_on_line(2, REASON, in_reply_to_id=asked["id"])
    github.review(2, "Looks right.")
    github.comment(2, "Thanks!", by="bob")
    github.request("Add jitter to retries", "It would spread the load.", head="c" * 40, state="closed")
    github.comment(3, REFUSAL)
    github.comment(1, "Seen here too.")
    return {
        "#1": ["We get HTTP 403 after each outage.", "Seen here too."],
        "#2": ["Fixes #1", QUESTION, REASON, "Looks right.", "Thanks!"],
        "#3": ["It would spread the load.", REFUSAL],
    }
