"""Searching the files of a commit, and the changes of many, for a piece of text."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.git.process import GitFailedError, fields, one_per_line, path_text
from gitwhy.git.repository import Repository

_GREP = ("grep", "-z", "-I", "--fixed-strings", "--full-name", "--no-textconv", "--no-recurse-submodules")
_PICKAXE = (
    "diff-tree", "-r", "-z", "--stdin", "--root", "--raw", "--no-abbrev", "--no-renames",
    "--no-textconv", "--no-ext-diff", "--no-commit-id",
)  # fmt: skip
# The only patterns given are the top folder, or are made of an extension.
GLOBS = {"GIT_LITERAL_PATHSPECS": "0"}


class GrepHit(NamedTuple):
    """A line that holds the text."""

    path: str
    line: bytes


class GrepHits(NamedTuple):
    """What a search of one commit found."""

    lines: list[GrepHit]
    is_whole: bool
    """False if the clone lacks a file that should have been searched."""


def grep(repo: Repository, commit: str, text: str, extensions: Sequence[str], *, word: bool = False) -> GrepHits:
    """Returns the lines that hold `text`, which is one line, in the files of a commit that have these extensions."""
    options = (*_GREP, *(["--word-regexp"] if word else []), "-e", text, commit, "--", *with_extensions(extensions))
    job = repo.git.start(*options, env=GLOBS)
    # Git fails when it finds nothing, and then says nothing.
    with contextlib.suppress(GitFailedError):
        job.output_by_deadline()
    found, output, position = [], job.stdout, 0
    while (middle := output.find(b"\0", position)) >= 0 and (end := output.find(b"\n", middle)) >= 0:
        found.append(GrepHit(path_text(output[position + len(commit) + 1 : middle]), output[middle + 1 : end]))
        position = end + 1
    return GrepHits(found, is_whole=b"error:" not in job.stderr and b"fatal:" not in job.stderr)


def files_holding(repo: Repository, commit: str, word: str) -> list[str]:
    """Returns the text files of a commit that hold a word, in any ASCII case."""
    return _files_matching(repo, commit, ["--ignore-case", "-e", word], ":/")


def files_holding_all(repo: Repository, commit: str, words: Sequence[bytes], ending: str) -> list[str]:
    """Returns the text files of a commit that hold all of `words`, and whose name ends in `ending`."""
    patterns = [part for word in words for part in ("-e", path_text(word))]
    escaped = "".join(f"\\{letter}" if letter in "*?[\\" else letter for letter in ending)
    return _files_matching(repo, commit, ["--all-match", *patterns], f":(top)*{escaped}")


def _files_matching(repo: Repository, commit: str, options: Sequence[str], pathspec: str) -> list[str]:
    job = repo.git.start(*_GREP, "--files-with-matches", *options, commit, "--", pathspec, env=GLOBS)
    with contextlib.suppress(GitFailedError):
        job.output_by_deadline()
    return [name[len(commit) + 1 :] for name in fields(job.stdout)]


def files_changing(
    repo: Repository, commits: Sequence[str], text: str, extensions: Sequence[str]
) -> list[tuple[str, str]]:
    """Returns the path and blob of each file, before and after, in which these commits change how often `text` occurs.

    A commit that needs a blob which the clone lacks is passed over.
    """
    options = (*_PICKAXE, f"-S{text}", "--", *with_extensions(extensions))
    try:
        output = repo.git.start(*options, stdin=one_per_line(commits), env=GLOBS).output_by_deadline()
    except GitFailedError:
        half = len(commits) // 2
        parts = (commits[:half], commits[half:]) if half else ()
        return [file for part in parts for file in files_changing(repo, part, text, extensions)]
    listed = fields(output)
    # Each change is ":MODE MODE BLOB BLOB STATUS" and a path. The side with no file has an id of zeros.
    changes = zip(listed[::2], listed[1::2], strict=False)
    return [(path, blob) for about, path in changes for blob in about.split()[2:4] if blob.strip("0")]


def commits_from(repo: Repository, tip: str, saying: str | None = None) -> list[str]:
    """Returns the commits that `tip` reaches, newest first and without merges; or those whose message holds a text."""
    limits = () if saying is None else ("--fixed-strings", f"--grep={saying}")
    return repo.git.start("rev-list", "--no-merges", *limits, tip, "--").output_by_deadline().decode().split()


def with_extensions(extensions: Sequence[str]) -> list[str]:
    """Returns the pathspecs of the files with these extensions, for a command that is given `GLOBS`."""
    return [f":(top)*.{extension}" for extension in extensions if extension.isalnum()]
