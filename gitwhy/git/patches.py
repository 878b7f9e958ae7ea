"""The lines that some commits add and remove."""

import contextlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.git.grep import GLOBS, with_extensions
from gitwhy.git.process import GitFailedError, one_per_line
from gitwhy.git.repository import Repository

_PATCHES = (
    "diff-tree", "-r", "--stdin", "--root", "--always", "--patch", "--unified=0", "-M100%", "--full-index",
    "--no-ext-diff", "--no-textconv", "--irreversible-delete",
)  # fmt: skip
# Git takes a larger file for binary, and prints none of it.
_SMALL_FILES = ("core.bigFileThreshold=1m",)
# No line of a patch can look like these, since each starts with a sign or a backslash.
_COMMIT_LINE = r"(?m)^([0-9a-f]{40,64})\n"
_FILE_HEADER = r"(?m)^index \w+\.\.(\w+).*\n--- .*\n\+\+\+ (?:b/)?(.*?)\t?\n"
_HUNK = r"(?m)^@@ \S+ \+(\d+).*\n((?:[-+\\].*\n)*)"


class FilePatch(NamedTuple):
    """What a commit did to one file, and the blob that it left."""

    path: str
    blob: str
    added: list[tuple[int, str]]
    """Each new line with its number."""
    removed: list[str]


def patches_of(
    repo: Repository, commits: Sequence[str], paths: Sequence[str] = (), *, extensions: Sequence[str] = ()
) -> dict[str, list[FilePatch]]:
    """Returns what each commit did: to all files, to `paths`, or to the files with some `extensions`.

    It stops at the first commit whose blobs the clone lacks. A commit may be followed by a space and the parent to
    compare it with, as a merge must be.
    """
    pathspecs, env = (with_extensions(extensions), GLOBS) if extensions else (paths, None)
    job = repo.git.start(*_PATCHES, "--", *pathspecs, stdin=one_per_line(commits), settings=_SMALL_FILES, env=env)
    with contextlib.suppress(GitFailedError):
        job.output_by_deadline()
    repo.lacks_blobs |= repo.partial and not job.succeeded()
    patches = re.split(_COMMIT_LINE, job.stdout.decode("utf-8", "replace"))[2::2]
    return dict(zip(commits, map(_files_in, patches if job.succeeded() else patches[:-1]), strict=False))


def _files_in(patch: str) -> list[FilePatch]:
    _, *pieces = re.split(_FILE_HEADER, patch)
    found = []
    for blob, path, hunks in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        file = FilePatch(path, blob, [], [])
        for start, body in re.findall(_HUNK, hunks):
            lines = body.split("\n")
            file.added.extend(enumerate((line[1:] for line in lines if line.startswith("+")), int(start)))
            file.removed.extend(line[1:] for line in lines if line.startswith("-"))
        found.append(file)
    return found
