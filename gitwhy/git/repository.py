"""Where a repository is, what kind it is, and what its names mean."""

import glob
import os
import re

from gitwhy.cache.folder import CacheFolder
from gitwhy.cache.store import Cache
from gitwhy.deadline import Deadline
from gitwhy.errors import GitWhyError, NoRepositoryError
from gitwhy.git.isolation import LOCATIONS
from gitwhy.git.process import Git, GitFailedError, path_text
from gitwhy.git.remotes import remote_addresses
from gitwhy.lazy import cached_property
from gitwhy.problems import Problem

_COMMIT_NOTES_REF = "refs/notes/commits"
NOTES_REF = "refs/notes/gitwhy"
TRACKING_REFS = "refs/gitwhy/remotes/"
SPARE_REF = "refs/gitwhy/local"
"""Follows the notes ref, which a user's own refspec for notes can overwrite."""


class Repository:
    """A repository, and the git that runs in it. `root` is None if there is no working tree here."""

    def __init__(self, cwd: str | None = None, deadline: Deadline | None = None) -> None:
        """Opens the repository at `cwd`, or else the one that git would use from the current folder."""
        start = _existing_folder(cwd)
        environment = {name: value for name, value in os.environ.items() if name not in LOCATIONS}
        if cwd is None:
            environment |= {name: os.path.abspath(os.environ[name]) for name in LOCATIONS if os.environ.get(name)}
        self.deadline = deadline or Deadline(None)
        self.git = Git(start, environment, self.deadline)
        try:
            found = self.git.run(
                "rev-parse", "--show-object-format", "--absolute-git-dir", "--git-common-dir", "--is-inside-work-tree",
                "--show-cdup", "--show-prefix",
            )  # fmt: skip
        except GitFailedError as error:
            raise _refusal(start, error.stderr) from None
        except BaseException:
            self.git.close()
            raise
        self.object_format, self.git_dir, common, inside, *place = path_text(found).split("\n")
        self.common_dir = os.path.normpath(os.path.join(start, common))
        self.root = os.path.normpath(os.path.join(start, place[0])) if inside == "true" else None
        self.prefix = place[1] if self.root else ""
        self.git.cwd = self.root or start
        self.lacks_blobs = False
        """Set once a partial clone was asked for a blob that it has yet to fetch."""
        self.problems: list[Problem] = []
        """What the command has met so far that keeps its answer from being whole."""
        self.cache = Cache(CacheFolder(None), self.deadline, self)
        """It is in memory until `using_cache` opens the one on the disk."""
        self.git.prefetch_config()

    @property
    def cache_key(self) -> object:
        """What a cached function may read of a repository, beside its objects: the addresses of its remotes."""
        return self.remotes

    def warn(self, *problems: Problem) -> None:
        """Notes problems for the end of the answer. A cached function must return its problems instead."""
        self.problems += problems

    def cancel(self) -> None:
        """Ends the work from another thread, as if its time had run out."""
        self.deadline.cancel()
        self.git.close()

    @property
    def config(self) -> list[tuple[str, str]]:
        """Every setting in order. Section and key are in lower case."""
        return self.git.config

    def setting(self, key: str) -> str | None:
        """A setting's last value, given its key in lower case."""
        return dict(self.config).get(key)

    def is_on(self, key: str) -> bool:
        """Whether a setting is true as git reads it: `yes`, `on`, `1` and a key with no value are true too."""
        if self.setting(key) in (None, "false"):
            return False
        return self.setting(key) == "true" or self.git.line("config", "--type=bool", "--get", key) == "true"

    @cached_property
    def remotes(self) -> dict[str, str]:
        """Each remote's address by its name, without shorthands and aliases."""
        return remote_addresses(self.git)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What the remotes call this repository, to tell a link to it from a link to another."""
        names = (re.split(r"[/\\:]", url.rstrip("/"))[-1] for url in self.remotes.values())
        return tuple(sorted({name.removesuffix(".git").lower() for name in names}))

    @cached_property
    def partial(self) -> bool:
        """Whether it is a partial clone, which may lack blobs."""
        promises = (self.is_on(key) for key, _ in self.config if key.endswith(".promisor"))
        return bool(self.setting("extensions.partialclone")) or any(promises)

    @cached_property
    def shallow(self) -> frozenset[str]:
        """The commits whose parents a shallow clone lacks."""
        return frozenset(self._read("shallow").split())

    @cached_property
    def shape(self) -> str:
        """Changes when the same commits could show another history: a deepened clone, a graft."""
        return f"{sorted(self.shallow)} {self._read('info/grafts')} {self.partial}"

    @cached_property
    def packs(self) -> str:
        """The names of the pack files. Each fetch into a partial clone adds one."""
        return " ".join(sorted(glob.glob("*.pack", root_dir=os.path.join(self.common_dir, "objects", "pack"))))

    @cached_property
    def without_filters(self) -> list[str]:
        """Settings that stop `.gitattributes` from starting a filter program when git reads a working file."""
        drivers = {key.rpartition(".")[0] for key, _ in self.config if key.startswith("filter.")}
        return [f"{driver}.{off}" for driver in sorted(drivers) for off in ("clean=", "process=", "required=false")]

    @cached_property
    def commit_notes_tip(self) -> str | None:
        """The latest commit of the notes that people write with `git notes`, if there are any."""
        return self.refs(_COMMIT_NOTES_REF).get(_COMMIT_NOTES_REF)

    def commit(self, revision: str) -> str | None:
        """The id of the commit that a revision names, or None."""
        if revision.startswith(("-", "^")) or "\0" in revision:
            return None
        # `:/text` would take the suffix as part of its text.
        named = self.git.line("rev-parse", "--verify", "--quiet", revision) if revision.startswith(":/") else revision
        return named and self.git.line("rev-parse", "--verify", "--quiet", f"{named}^{{commit}}")

    def object_starting(self, prefix: str, kind: str) -> str | None:
        """The one object of a kind whose id starts so. No ref of that name can get in the way."""
        oids = self.git.run("rev-parse", f"--disambiguate={prefix}").decode().split()
        found = [oid for oid in oids if self.git.line("cat-file", "-t", oid) == kind]
        return found[0] if len(found) == 1 else None

    def require_commit(self, revision: str) -> str:
        """The id of the commit that a revision names. It is an error if there is none."""
        if commit := self.commit(revision):
            return commit
        hint = "give a branch, tag or commit that `git log` knows"
        raise GitWhyError(
            f'"{revision}" is not a commit of this repository',
            hint + ("; this clone is shallow, and `git fetch --unshallow` brings the rest" if self.shallow else ""),
        )

    def refs(self, *patterns: str) -> dict[str, str]:
        """The refs that match any of the patterns, each with the id that it points at."""
        listed = self.git.run("for-each-ref", "--format=%(refname) %(objectname)", *patterns)
        return dict(line.split(" ") for line in path_text(listed).split("\n") if line)

    def merge_base(self, one: str, other: str) -> str | None:
        """The best common ancestor of two commits, or None."""
        return self.git.line("merge-base", one, other)

    def path_to(self, name: str) -> str:
        """Where git keeps `hooks`, `index` and the like, after `core.hooksPath` and the environment."""
        found = path_text(self.git.run("rev-parse", "--git-path", name)).rstrip("\n")
        return os.path.normpath(os.path.join(self.git.cwd, found))

    def _read(self, name: str) -> str:
        try:
            with open(os.path.join(self.common_dir, name), encoding="ascii", errors="replace") as file:
                return file.read()
        except OSError:
            return ""


def _existing_folder(cwd: str | None) -> str:
    try:
        return os.path.realpath(os.path.join(cwd or os.curdir, ""), strict=True)
    except (OSError, ValueError):
        raise GitWhyError(f"there is no folder {cwd or 'here'}", "go to a git repository and ask again") from None


def _refusal(folder: str, stderr: str) -> GitWhyError:
    if "not a git repository" in stderr:
        return NoRepositoryError(
            f"{folder} is not in a git repository", "go to a repository, or make one with `git init`"
        )
    problem, _, remedy = stderr.removeprefix("fatal: ").partition("\n")
    return GitWhyError(problem, " ".join(remedy.split()) or "`git status` must work here first")
