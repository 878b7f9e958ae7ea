"""Commits that are never stored in the repository: the staging area, the working tree, and the result of a merge."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gitwhy.errors import GitWhyError
from gitwhy.git import log
from gitwhy.git.notes import commit_tree
from gitwhy.git.objects import Tree
from gitwhy.git.people import Person
from gitwhy.git.process import fields
from gitwhy.git.repository import Repository

_QUIET_INDEX = ("core.splitIndex=false", f"core.hooksPath={os.devnull}")


class Scratch:
    """Writes objects and indexes to a temporary folder. The same inputs give the same commit ids."""

    def __init__(self, repo: Repository, folder: str, index: str) -> None:
        self._repo = repo
        self._folder = folder
        self._index = index

    def tree(self, *, with_worktree: bool = False) -> str:
        """Returns the tree of the index, or of all that `git add --all` would put there."""
        git, env = self._repo.git, {"GIT_INDEX_FILE": f"{self._folder}/index"}
        if os.path.exists(self._index):
            shutil.copy2(self._index, env["GIT_INDEX_FILE"])
        settings = [*self._repo.without_filters, *_QUIET_INDEX]
        if with_worktree:
            # It fails, having added the rest, on what can't be committed either, such as an empty repository.
            git.start("add", "--all", "--ignore-errors", settings=settings, env=env).succeeded()
        tree = git.start("write-tree", "--missing-ok", settings=settings, env=env)
        if not tree.succeeded():
            raise GitWhyError("the staged change has unresolved conflicts", "resolve them and `git add` the files")
        return tree.stdout.decode().strip()

    def merge(self, ours: str, theirs: str) -> tuple[str, list[str]]:
        """Returns the merge of two commits, and the paths in conflict. Those are taken whole from `theirs`."""
        repo = self._repo
        options = ("--write-tree", "-z", "--name-only", "--no-messages")
        job = repo.git.start("merge-tree", *options, ours, theirs, settings=repo.without_filters)
        job.succeeded()
        if listed := fields(job.stdout):
            tree, conflicts = listed[0], list(filter(None, listed[1:]))
            # A file that only `ours` renamed is not in `theirs` under its new name, and must not count as deleted.
            taken = self._changed(theirs, since=ours).intersection(conflicts) if conflicts else set()
        else:
            # Git before 2.38 can't merge without a working tree, nor can a clone that lacks the blobs.
            tree, taken = ours, self._changed(theirs, since=ours)
            conflicts = sorted(taken & self._changed(ours, since=theirs))
        return self.commit(self._with_files(tree, sorted(taken), theirs) if taken else tree, [ours, theirs]), conflicts

    def commit(self, tree: str, parents: Sequence[str]) -> str:
        """Returns a commit of a tree."""
        latest = max(entry.committed for entry in log.messages(self._repo, parents).values())
        return commit_tree(self._repo, tree, parents, "Reviewed change", Person("you", "staged"), f"@{latest} +0000")

    def _changed(self, commit: str, since: str) -> set[str]:
        """Returns the paths that a commit has changed since it left another."""
        deltas = log.difference(self._repo, self._repo.merge_base(commit, since) or since, commit)
        return {path for delta in deltas for path in (delta.old_path, delta.path)}

    def _with_files(self, tree: str, paths: Sequence[str], source: str) -> str:
        git, env = self._repo.git, {"GIT_INDEX_FILE": f"{self._folder}/merging"}
        entries = Tree(self._repo, source).under(paths)
        gone = (f"0 {'0' * len(source)}\t{path}\0" for path in paths if path not in entries)
        present = (f"{entry.mode} {entry.oid}\t{path}\0" for path, entry in entries.items())
        lines = "".join([*gone, *present]).encode("utf-8", "surrogateescape")
        git.start("read-tree", tree, settings=_QUIET_INDEX, env=env).output()
        git.start("update-index", "-z", "--index-info", stdin=lines, settings=_QUIET_INDEX, env=env).output()
        return git.start("write-tree", "--missing-ok", settings=_QUIET_INDEX, env=env).output().decode().strip()


@contextmanager
def scratch_objects(repo: Repository) -> Iterator[Scratch]:
    """Yields the means to make such commits, which git can read within the block."""
    before = repo.git.environment
    index, objects = repo.path_to("index"), repo.path_to("objects")
    with tempfile.TemporaryDirectory(prefix="gitwhy-") as folder:
        os.makedirs(f"{folder}/objects/info")
        with open(f"{folder}/objects/info/alternates", "wb") as alternates:
            alternates.write(os.fsencode(objects) + b"\n")
        repo.git.environment = before | {"GIT_OBJECT_DIRECTORY": f"{folder}/objects"}
        try:
            yield Scratch(repo, folder, index)
        finally:
            repo.git.environment = before
