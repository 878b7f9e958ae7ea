"""The lines that some commits add and remove."""

import contextlib
import re
from collections.abc import Sequence

from gitwhy.git.process import GitFailedError, one_per_line
from gitwhy.git.repository import Repository

_PATCHES = (
    "diff-tree", "-r", "--stdin", "--root", "--always", "--patch", "--unified=0", "-M100%",
    "--no-ext-diff", "--no-textconv", "--no-color", "--irreversible-delete",
)  # fmt: skip
# Git takes a larger file for binary, and prints none of it.
_SMALL_FILES = ("core.bigFileThreshold=512k",)
# No line of a patch can look like this, since each starts with a sign, a word or a backslash.
_COMMIT_LINE = r"(?m)^([0-9a-f]{40,64})\n"
_CHANGED_LINE = r"(?m)^(?:\+(?!\+\+ )|-(?!-- ))(.*)"


def changed_lines(repo: Repository, oids: Sequence[str]) -> dict[str, list[str]]:
    """Returns each commit's added and removed lines. It stops at the first commit whose blobs the clone lacks."""
    job = repo.git.start(*_PATCHES, stdin=one_per_line(oids), settings=_SMALL_FILES)
    with contextlib.suppress(GitFailedError):
        job.output_by_deadline()
    _, *pieces = re.split(_COMMIT_LINE, job.stdout.decode("utf-8", "replace"))
    found = [(oid, re.findall(_CHANGED_LINE, patch)) for oid, patch in zip(pieces[::2], pieces[1::2], strict=True)]
    return dict(found if job.succeeded() else found[:-1])
