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
_SHELL = re.compile(rb"#! ?\S*/(?:env +)?(?:ba|da|z|k)?sh\b[^\r\n]*\n")
_ASIDE = ".before-gitwhy"
_CHAIN = b'[ ! -x "$0' + _ASIDE.encode() + b'" ] || exec "$0' + _ASIDE.encode() + b'" "$@"\n'
_EXCLUDE_MARK = b"# Written by `git why init`.\n"


class HookResult(NamedTuple):
    name: str
    path: str
    state: str
    """`installed`, `present`, `removed`, `absent`, or `skipped` with a reason."""
    reason: str = ""


class Hooks:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._folder = Path(repo.path_to("hooks"))
        self._exclude = Path(repo.common_dir, "info", "exclude")

    def is_installed(self, name: str) -> bool:
        """Also where the user's own hook, or husky's or pre-commit's, calls us."""
        managed = (self._folder.parent / name, Path(self._repo.root or "", ".pre-commit-config.yaml"))
        places = [self._folder / name, *(path for path in managed if not path.is_symlink())]
        return any(re.search(rb"git[- ]why[- ]refresh", _read(path)) for path in places)

    def install(self, name: str) -> HookResult:
        path = self._folder / name
        ours, existing = shipped(f"hooks/{name}"), _read(path)
        block = _BLOCK.findall(ours)[0]
        if block in existing:
            return HookResult(name, str(path), "present")
        if reason := self._not_ours_to_change(path):
            line = 'git why sync -- "$1"' if name == PUSHING else "git why refresh --background"
            return HookResult(name, str(path), "skipped", f"{reason}; add `{line} || :` to it yourself")
        shebang = _SHELL.match(existing)
        if not os.path.lexists(path):
            self._hide(path)
            replace_file(str(path), ours, 0o755)
        elif _BLOCK.search(existing):
            replace_file(str(path), _BLOCK.sub(lambda _: block, existing))
        elif shebang and not path.is_symlink() and os.access(path, os.X_OK):
            # First, since the user's script may end in `exit` or `exec`.
            replace_file(str(path), shebang[0] + block + existing[shebang.end() :])
        else:
            self._hide(aside := Path(f"{path}{_ASIDE}"))
            path.rename(aside)
            replace_file(str(path), ours + _CHAIN, 0o755)
        return HookResult(name, str(path), "installed")

    def uninstall(self, name: str) -> HookResult:
        path, aside = self._folder / name, self._folder / f"{name}{_ASIDE}"
        existing = _read(path)
        if not _BLOCK.search(existing) or self._not_ours_to_change(path):
            return HookResult(name, str(path), "absent")
        rest = _BLOCK.sub(b"", existing)
        if rest.removesuffix(_CHAIN) != _BLOCK.sub(b"", shipped(f"hooks/{name}")):
            replace_file(str(path), rest)
        elif os.path.lexists(aside):
            aside.replace(path)
        else:
            path.unlink()
        for each in (path, aside):
            if (line := self._exclude_line(each)) and line in (listed := _read(self._exclude)):
                replace_file(str(self._exclude), listed.replace(line, b""))
        return HookResult(name, str(path), "removed")

    def _in_tree(self, path: Path) -> str | None:
        """The hook's path in the working tree, if that is where it really lies."""
        real = Path(os.path.realpath(path.parent), path.name)
        root = self._repo.root
        inside = root and real.is_relative_to(root) and not real.is_relative_to(os.path.realpath(self._repo.common_dir))
        return real.relative_to(root).as_posix() if root and inside else None

    def _not_ours_to_change(self, path: Path) -> str:
        if (name := self._in_tree(path)) and Worktree(self._repo, self._repo.root or "").tracks(name):
            return "the repository tracks this hook"
        if (
            self._repo.setting("core.hookspath")
            and not self._repo.git.line("config", "--local", "core.hooksPath")
            and not name
        ):
            return "your global core.hooksPath shares this hook with other repositories"
        if (
            self._repo.root
            and self._folder.is_relative_to(self._repo.root)
            and not name
            and not self._folder.is_relative_to(self._repo.common_dir)
        ):
            return "a symbolic link in the working tree leads to this hook"
        return ""

    def _exclude_line(self, path: Path) -> bytes | None:
        name = self._in_tree(path)
        return b"\n" + _EXCLUDE_MARK + b"/" + os.fsencode(name) + b"\n" if name else None

    def _hide(self, path: Path) -> None:
        """A new file in the working tree must not end up in someone's next commit."""
        name, line = self._in_tree(path), self._exclude_line(path)
        if name and line and not Worktree(self._repo, self._repo.root or "").ignores(name):
            replace_file(str(self._exclude), _read(self._exclude) + line)


def _read(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return b""
