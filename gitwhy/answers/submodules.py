"""A file of a submodule has its history there, and its rulings here."""

import os
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.target import Target
from gitwhy.context.opening import open_repository, problems_of
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.text.filenames import folder_of, self_and_folders

T = TypeVar("T")


def submodule_of(snapshot: Snapshot, target: Target) -> str | None:
    """The folder of the submodule that a path lies in. One that is checked out need not be committed yet.

    It is an error if that is not checked out, and the question is about lines or a symbol.
    """
    if target.files:
        return None
    for folder in sorted(filter(None, self_and_folders(folder_of(target.path))), key=len):
        entry = snapshot.tree.entry(folder)
        is_committed = entry is not None and entry.is_submodule
        if (is_committed or (snapshot.worktree and not entry)) and _is_checked_out(snapshot, folder):
            return folder
        if is_committed and target.is_part:
            raise GitWhyError(
                f"{target.path} is in the submodule {folder}, which is not checked out",
                "run `git submodule update --init --recursive`, and ask again",
            )
    return None


def asked_in_submodule(inquiry: Inquiry, folder: str, target: Target, ask: Callable[[Inquiry, Target], T]) -> T:
    """What `ask` answers inside a submodule, with its paths as they are from outside.

    With a working tree that is about the submodule's own, and else about the commit that this revision pins.
    """
    outer, deadline = inquiry.snapshot, inquiry.deadline
    pinned = None if outer.worktree else outer.tree.entry(folder)

    def work(repo: Repository) -> T:
        snapshot = Snapshot(repo, pinned and repo.require_commit(pinned.oid))
        inner = Target(snapshot, target.path.removeprefix(f"{folder}/"))
        inner.lines, inner.symbol_name, inner.means_symbol = target.lines, target.symbol_name, target.means_symbol
        answer = ask(Inquiry(snapshot, inquiry.full), inner)
        for name in repo.deadline.left_out:
            deadline.leave_out(name)
        outer.repo.warn(*(each._replace(message=f"in {folder}: {each.message}") for each in problems_of(repo)))
        return answer

    try:
        answer = open_repository(work, cwd=f"{outer.repo.root}/{folder}", timeout=deadline.remaining())
    except GitWhyError as error:
        raise GitWhyError(f"in the submodule {folder}: {error}", f"there, {error.hint}") from None
    return cast(T, {"submodule": folder} | _from_outside(answer, folder))


def _is_checked_out(snapshot: Snapshot, folder: str) -> bool:
    """A symbolic link on the way could lead out of this clone."""
    root = snapshot.repo.root
    if root is None or os.path.realpath(f"{root}/{folder}") != os.path.normpath(f"{root}/{folder}"):
        return False
    return os.path.exists(f"{root}/{folder}/.git")


def _from_outside(value: Any, folder: str) -> Any:
    """A part of an answer, with the submodule's folder before each path."""
    if isinstance(value, list):
        return [_from_outside(each, folder) for each in value]
    if not isinstance(value, Mapping):
        return value
    is_in_todays_file = value.get("where") == f"{value.get('file')}:{value.get('line')}"
    paths = ("path", "file", "submodule", *(["where"] if is_in_todays_file else []))
    return {
        key: f"{folder}/{each}" if key in paths and each else _from_outside(each, folder) for key, each in value.items()
    }
