"""Asking git where some text was, and which commit made a file as it is."""

from collections.abc import Sequence

from gitwhy.git.process import GitFailedError, fields, path_text
from gitwhy.git.repository import Repository


def files_holding(repo: Repository, commit: str, words: Sequence[bytes], ending: str) -> list[str]:
    """Returns the text files of a commit that hold all of `words`, and whose name ends in `ending`."""
    patterns = [part for word in words for part in ("-e", path_text(word))]
    escaped = "".join(f"\\{letter}" if letter in "*?[\\" else letter for letter in ending)
    job = repo.git.start(
        "grep", "-z", "--files-with-matches", "--fixed-strings", "--all-match", "-I", "--no-textconv", "--full-name",
        "--no-recurse-submodules", "--threads=1", *patterns, commit, "--", f":(top)*{escaped}",
        env={"GIT_LITERAL_PATHSPECS": "0"},
    )  # fmt: skip
    try:
        return [found.partition(":")[2] for found in fields(job.output_by_deadline())]
    except GitFailedError:
        # Finding nothing is a failure to git.
        return []


def last_shaping(repo: Repository, commit: str, path: str) -> str | None:
    """Returns the commit that gave `path` the content it has at `commit`, which may be a merge."""
    job = repo.git.start("rev-list", "--max-count=1", commit, "--", path)
    return job.output_by_deadline().decode().strip() or None
