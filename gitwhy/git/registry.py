"""The workspace: repositories named in the user's own git config, which no repository can add to."""

import os
import re

from gitwhy.deadline import Deadline
from gitwhy.errors import GitWhyError
from gitwhy.git.process import Git, fields
from gitwhy.git.repository import Repository

_RESERVED_NAMES = ("", "all")
_ENTRY = r"(?s)gitwhy\.(?P<name>.+?)\.path\n(?P<folder>.*)"


def _config(*args: str) -> bytes | None:
    """Returns what `git config --global` prints, or None if it finds nothing."""
    job = Git(os.path.abspath(os.sep), os.environ, Deadline(None)).start("config", "--global", *args)
    if job.succeeded():
        return job.stdout
    if job.stderr:
        raise GitWhyError(
            f"your git config can't be used: {job.stderr.decode('utf-8', 'replace').strip()}",
            "check `git config --global --list`",
        )
    return None


def registered() -> dict[str, str]:
    """Returns each repository's name with its folder."""
    entries = fields(_config("--includes", "-z", "--get-regexp", r"^gitwhy\..+\.path$") or b"")
    return {match["name"]: match["folder"] for entry in entries if (match := re.fullmatch(_ENTRY, entry))}


def top_of(folder: str | None) -> str | None:
    """Returns the top of the repository that `folder` is in, or None if it is in none."""
    try:
        repo = Repository(folder)
    except GitWhyError:
        return None
    repo.git.close()
    return repo.root or repo.git_dir


def folder_of_repository(name: str) -> str:
    """Returns the folder that a name stands for, or refuses with the names that there are."""
    known = registered()
    if name not in known:
        raise _unknown(name, known)
    return known[name]


def _unknown(name: str, known: dict[str, str]) -> GitWhyError:
    hint = f"it has {', '.join(known)}" if known else "add one with `git why workspace add PATH`"
    return GitWhyError(f'the workspace has no repository "{name}"', hint)


def register(path: str, name: str | None) -> str:
    """Adds the repository at `path`, and returns the name that it got."""
    top = top_of(path)
    if top is None:
        raise GitWhyError(f"{path} is not a git repository", "give the folder of a clone")
    known = registered()
    if name is None:
        name = _default_name(top, known)
    if not _is_free(name, top, known):
        raise GitWhyError(f'the name "{name}" is taken', "choose another with --name")
    _config(f"gitwhy.{name}.path", top)
    return name


def _default_name(top: str, known: dict[str, str]) -> str:
    """Returns the name that the repository has already, else its folder's, else that with its parent's before it."""
    present = [name for name, folder in known.items() if folder == top]
    plain = os.path.basename(top).removesuffix(".git")
    qualified = f"{os.path.basename(os.path.dirname(top))}-{plain}"
    return next((name for name in (*present, plain, qualified) if _is_free(name, top, known)), plain)


def _is_free(name: str, top: str, known: dict[str, str]) -> bool:
    return name not in _RESERVED_NAMES and known.get(name, top) == top


def unregister(name_or_path: str) -> str:
    """Removes a repository, even one whose folder is gone, and returns its name."""
    known = registered()
    name = name_or_path
    if name not in known:
        folder = top_of(name_or_path) or os.path.realpath(name_or_path)
        name = next((each for each in known if known[each] == folder), name_or_path)
    if name not in known:
        raise _unknown(name, known)
    _config("--remove-section", f"gitwhy.{name}")
    return name
