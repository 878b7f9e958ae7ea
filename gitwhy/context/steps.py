"""What lies between two revisions, so that a result for one can be carried over to the other."""

from typing import NamedTuple

from gitwhy.git.objects import Tree
from gitwhy.history.commit import Act
from gitwhy.history.history import History
from gitwhy.text.filenames import self_and_folders

# Past this many commits, working everything out afresh is as quick.
_LONGEST_STEP = 2000


class Step(NamedTuple):
    """The way from an earlier revision to this one, which may lead backwards or to another branch."""

    commits: set[str]
    """Those that only one of the two reaches."""
    touched: set[str]
    """The files that differ, or that one of those commits changes."""
    reshaped: set[str]
    """The files that are in only one of the two trees, and their folders."""
    renamed_from: set[str]
    """The files that one of those commits renames, and their folders."""


def step_between(old: str | None, tree: Tree, history: History) -> Step | None:
    """The step from the commit `old` to that of a tree and its history; None if it is unknown or too long."""
    if old == tree.commit:
        return Step(set(), set(), set(), set())
    between = history.between(old, _LONGEST_STEP) if old else None
    if between is None:
        return None
    deltas = tree.difference_from(old)
    if deltas is None:
        return None
    changes = history.touched_by(between)
    one_sided = (delta.path for delta in deltas if not (delta.blob and delta.old_blob))
    return Step(
        commits=set(between.values()),
        touched={*(delta.path for delta in deltas), *(path for _, path in changes)},
        reshaped={place for path in one_sided for place in self_and_folders(path)},
        renamed_from={place for act, path in changes if act is Act.MOVED_AWAY for place in self_and_folders(path)},
    )
