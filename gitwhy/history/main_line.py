"""Which merges carried a commit to the main line, which is the chain of first parents from the tip."""

from bisect import bisect_left

from gitwhy.history.graph import Graph
from gitwhy.history.history import History

_DEEPEST_NESTING = 12


def merges_of(history: History, commit: int) -> list[int]:
    """Returns the merge that took a commit from its own branch, then the one that took that on, and so forth.

    A commit that was made on the main line has none.
    """
    graph = history.graph
    merges: list[int] = []
    top = history.number(history.tip)
    while top is not None and len(merges) < _DEEPEST_NESTING:
        merge = _oldest_holding(graph, commit, top)
        if merge == commit:
            break
        merges.append(merge)
        top = next((branch for branch in graph.node(merge).parents[1:] if graph.is_ancestor(commit, branch)), None)
    return merges[::-1]


def _oldest_holding(graph: Graph, commit: int, top: int) -> int:
    """Returns the oldest commit on the line of first parents from `top` that has `commit` in its history."""
    line = graph.first_parents(top, commit)[::-1]
    # A branch is mostly numbered just below its merge, so the first guess is nearly always right.
    if graph.is_ancestor(commit, line[0]):
        return line[0]
    return line[bisect_left(line, True, key=lambda each: graph.is_ancestor(commit, each))]
