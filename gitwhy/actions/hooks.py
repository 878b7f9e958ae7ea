"""Installing and removing the hooks. Ours is a marked block, so it can share a file with the user's own."""

import contextlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from gitwhy.actions.shipped import shipped
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree, replace_file

REFRESHING = ("post-commit", "post-merge", "post-rewrite")
PUSHING = "pre-push"
_BLOCK = re.compile(rb"# >>> gitwhy >>>\n.*?# <<< gitwhy <<<\n", re.S)
# "#!/bin/sh", "#!/usr/bin/env bash"
_SHELL_SHEBANG = re.compile(rb"#! ?\S*/(?:env +)?(?:ba|da|z|k)?sh\b[^\r\n]*\n")
_OWN_NAME = re.compile(rb"\$\{?0\b|BASH_SOURCE|argv\[0\]|process\.argv|__(?:file|FILE)__|__filename|PROGRAM_NAME")
_ASIDE = ".before-gitwhy"
_CALL_SET_ASIDE = f'[ ! -x "$0{_ASIDE}" ] || exec "$0{_ASIDE}" "$@"\n'.encode()
_EXCLUDE_MARK = b"# Written by `git why init`.\n"
_EXECUTABLE = 0o755


class HookResult(NamedTuple):
    """What was done to one hook."""

    name: str
    path: str
    state: str
    """`installed`, `present`, `removed`, `absent`, or `skipped` with a reason."""
    reason: str = ""


class Hooks:
    """The folder that a repository's hooks are run from."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._folder = Path(repo.path_to("hooks"))
        self._exclude = Path(repo.common_dir, "info", "exclude")

    def is_installed(self, name: str) -> bool:
        """Tells whether a hook refreshes the indexes: ours, the user's own, husky's or pre-commit's."""
        managed = (self._folder.parent / name, Path(self._repo.root or "", ".pre-commit-config.yaml"))
        places = [self._path_of(name), *(path for path in managed if not path.is_symlink())]
        return any(re.search(rb"git[- ]why[- ]refresh", _read(path)) for path in places)

    def install(self, name: str) -> HookResult:
        """Puts our block in a hook. One that is no shell script is set aside and called from ours, if that is safe."""
        path = self._path_of(name)
        ours, existing = shipped(f"hooks/{name}"), _read(path)
        block = _BLOCK.findall(ours)[0]
        if self._put_back(name):
            existing = _read(path)
        if block in existing:
            return HookResult(name, str(path), "present")
        shebang = None if path.is_symlink() else _SHELL_SHEBANG.match(existing)
        is_set_aside = not shebang and not _BLOCK.search(existing) and os.access(path, os.X_OK)
        depends_on_name = "it may act on its own file name" if is_set_aside and _may_read_own_name(existing) else None
        if reason := self._reason_to_leave(path) or depends_on_name:
            line = 'git why sync -- "$1"' if name == PUSHING else "git why refresh --background"
            return HookResult(
                name, str(path), "skipped", reason if self.are_off else f"{reason}; add `{line} || :` to it yourself"
            )
        if not os.path.lexists(path):
            self._hide(path)
            replace_file(str(path), ours, _EXECUTABLE)
        elif _BLOCK.search(existing):
            replace_file(str(path), _BLOCK.sub(lambda _: block, existing))
        elif shebang and os.access(path, os.X_OK):
            # First, since the user's script may end in `exit` or `exec`.
            replace_file(str(path), shebang[0] + block + existing[shebang.end() :])
        else:
            self._hide(aside := Path(f"{path}{_ASIDE}"))
            path.rename(aside)
            replace_file(str(path), ours + _CALL_SET_ASIDE, _EXECUTABLE)
        return HookResult(name, str(path), "installed")

    def uninstall(self, name: str) -> HookResult:
        """Takes our block out of a hook, and puts back what `install` set aside."""
        path = self._path_of(name)
        aside = Path(f"{path}{_ASIDE}")
        existing = _read(path)
        if not _BLOCK.search(existing) or self._reason_to_leave(path):
            return HookResult(name, str(path), "absent")
        rest = _BLOCK.sub(b"", existing)
        has_users_lines = rest.removesuffix(_CALL_SET_ASIDE) != _BLOCK.sub(b"", shipped(f"hooks/{name}"))
        if has_users_lines:
            replace_file(str(path), rest)
        elif os.path.lexists(aside):
            aside.replace(path)
        else:
            path.unlink()
        self._unhide(path)
        self._unhide(aside)
        return HookResult(name, str(path), "removed")

    def _path_of(self, name: str) -> Path:
        """Returns where a hook of ours is or belongs. pre-commit renames the hook that it finds, and calls it."""
        renamed = self._folder / f"{name}.legacy"
        return renamed if _BLOCK.search(_read(renamed)) else self._folder / name

    def _put_back(self, name: str) -> bool:
        """Restores a hook that was set aside though it may act on its own name. Returns whether it did."""
        aside = self._folder / f"{name}{_ASIDE}"
        return _may_read_own_name(_read(aside)) and self.uninstall(name).state == "removed"

    @property
    def are_off(self) -> bool:
        """Whether `core.hooksPath` names something that is no folder, as /dev/null, which turns all hooks off."""
        return os.path.exists(self._folder) and not self._folder.is_dir()

    def _in_tree(self, path: Path) -> str | None:
        """Returns the hook's path in the working tree, or None if it really lies elsewhere."""
        real, root = Path(os.path.realpath(path.parent), path.name), self._repo.root
        if not root or not real.is_relative_to(root) or real.is_relative_to(os.path.realpath(self._repo.common_dir)):
            return None
        return real.relative_to(root).as_posix()

    def _reason_to_leave(self, path: Path) -> str | None:
        """Returns why a hook is not ours to change, or None if it is."""
        repo = self._repo
        if self.are_off:
            return "core.hooksPath turns hooks off"
        if name := self._in_tree(path):
            return "the repository tracks this hook" if Worktree(repo, repo.root or "").tracks(name) else None
        if repo.setting("core.hookspath") and not repo.git.line("config", "--local", "core.hooksPath"):
            return "your global core.hooksPath shares this hook with other repositories"
        if repo.root and self._folder.is_relative_to(repo.root) and not self._folder.is_relative_to(repo.common_dir):
            return "a symbolic link in the working tree leads to this hook"
        return None

    def _exclude_line(self, path: Path) -> bytes | None:
        """Returns what hides a hook in the working tree from `git status`, or None if it lies elsewhere."""
        name = self._in_tree(path)
        return b"\n" + _EXCLUDE_MARK + b"/" + os.fsencode(name) + b"\n" if name else None

    def _hide(self, path: Path) -> None:
        """Keeps a new file in the working tree out of someone's next commit."""
        name, line = self._in_tree(path), self._exclude_line(path)
        if name and line and not Worktree(self._repo, self._repo.root or "").ignores(name):
            replace_file(str(self._exclude), _read(self._exclude) + line)

    def _unhide(self, path: Path) -> None:
        line, listed = self._exclude_line(path), _read(self._exclude)
        if line and line in listed:
            replace_file(str(self._exclude), listed.replace(line, b""))


def _may_read_own_name(hook: bytes) -> bool:
    """Tells whether a hook could behave otherwise under another name. Nothing can be told of a compiled one."""
    return b"\0" in hook or bool(_OWN_NAME.search(hook))


def _read(path: Path) -> bytes:
    """Returns a file's bytes, or none if it can't be read."""
    with contextlib.suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return b""
