"""The workspace: repositories named in the user's own git config, which no repository can add to."""

import os
import re

from gitwhy.errors import GitWhyError
from gitwhy.git.process import Git, fields
from gitwhy.git.repository import Repository


def _config(*args: str) -> bytes | None:
    job = Git(os.path.abspath(os.sep), os.environ, None).start("config", "--global", *args)
    if job.succeeded():
        return job.stdout
    if job.stderr:
        raise GitWhyError(
            f"your git config can't be used: {job.stderr.decode('utf-8', 'replace').strip()}",
            "check `git config --global --list`",
        )
    return None


def registered() -> dict[str, str]:
    """Each name with its folder."""
    entries = fields(_config("--includes", "-z", "--get-regexp", r"^gitwhy\..+\.path$") or b"")
    return {
        match[1]: match[2] for entry in entries if (match := re.fullmatch(r"gitwhy\.(.+?)\.path\n(.*)", entry, re.S))
    }


def top_of(folder: str | None) -> str | None:
    """The top of the repository that `folder` is in, if any."""
    try:
        repo = Repository(folder)
    except GitWhyError:
        return None
    repo.git.close()
    return repo.root or repo.git_dir


def folder_of_repository(name: str) -> str:
    known = registered()
    if name not in known:
        hint = f"it has {', '.join(known)}" if known else "add one with `git why workspace add PATH`"
        raise GitWhyError(f'the workspace has no repository "{name}"', hint)
    return known[name]


def register(path: str, name: str | None) -> str:
    top = top_of(path)
    if top is None:
        raise GitWhyError(f"{path} is not a git repository", "give the folder of a clone")
    known = registered()
    if name is None:
        base = os.path.basename(top).removesuffix(".git")
        choices = [
            *(each for each, folder in known.items() if folder == top),
            base,
            f"{os.path.basename(os.path.dirname(top))}-{base}",
        ]
        name = next((each for each in choices if each not in ("", "all") and known.get(each, top) == top), base)
    if name in ("", "all") or known.get(name, top) != top:
        raise GitWhyError(f'the name "{name}" is taken', "choose another with --name")
    _config(f"gitwhy.{name}.path", top)
    return name


def unregister(name_or_path: str) -> str:
    known = registered()
    folder = None if name_or_path in known else top_of(name_or_path) or os.path.realpath(name_or_path)
    name = next((name for name, each in known.items() if each == folder), name_or_path)
    folder_of_repository(name)
    _config("--remove-section", f"gitwhy.{name}")
    return name
