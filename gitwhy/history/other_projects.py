"""Commits that were made in another project, and came here by `git subtree` or a merge of unrelated history."""

from gitwhy.cache.cached import cached
from gitwhy.git.objects import Tree
from gitwhy.history.history import History
from gitwhy.history.main_line import merges_of
from gitwhy.text.patterns import pattern

_SQUASHED_SUBTREE = pattern(r"Squashed '.+/' (?:content|changes) from ")


def is_of_another_project(history: History, oid: str) -> bool:
    """Returns whether a commit was made in a project that was merged into this one. Its `#7` is then not ours.

    Such a commit doesn't descend from this project's first commit. Raises `OutOfTimeError`.
    """
    seq = history.number(oid)
    if seq is None:
        return False
    commit = history.commits([seq]).get(seq)
    if commit and _SQUASHED_SUBTREE.match(commit.subject):
        return True
    first = history.number(_first_commit(history))
    if first is None or history.graph.is_ancestor(first, seq):
        return False
    return _was_merged_in(history, history.oid_of(history.graph.first_parents(seq, 0)[-1]))


@cached
def _first_commit(history: History) -> str | None:
    tip = history.number(history.tip)
    return None if tip is None else history.oid_of(history.graph.first_parents(tip, 0)[-1])


@cached
def _was_merged_in(history: History, root: str) -> bool:
    """A project can have several roots of its own, after a rewrite or in a shallow clone. Those have the same files."""
    graph, seq, first = history.graph, history.number(root), history.number(_first_commit(history))
    if seq is None or first is None:
        return False
    for merge in reversed(merges_of(history, seq)):
        parents = graph.node(merge).parents
        side = next(parent for parent in parents if graph.is_ancestor(seq, parent))
        if not graph.is_ancestor(first, side):
            ours, theirs, both = (Tree(history.repo, history.oid_of(each)).files for each in (parents[0], side, merge))
            is_in_a_folder = not theirs.keys() <= both.keys() and len(both) >= len(ours) + len(theirs)
            return is_in_a_folder or 2 * len(ours.keys() & theirs.keys()) <= min(len(ours), len(theirs))
    return False
