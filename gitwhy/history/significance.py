"""Which commits are worth a reader's time: those that give a reason or reshape the file."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable

from gitwhy import limits
from gitwhy.git.objects import Tree, blob_sizes, read_blob
from gitwhy.git.repository import Repository
from gitwhy.history.lineage import Lineage
from gitwhy.history.model import Commit, Kind

IGNORE_FILE = ".git-blame-ignore-revs"
SWEEPING = 60
"""A commit that changes more files than this is about none of them."""
_MEASURED = 200
_REWRITE = re.compile(r"\b(?:re-?writ|re-?design|re-?implement|re-?architect|overhaul)", re.I)


def ignored_revisions(repo: Repository, tree: Tree) -> frozenset[str]:
    entry = tree.under([IGNORE_FILE]).get(IGNORE_FILE)
    listed = read_blob(repo, entry.oid, limits.DOCUMENT_BYTES) if entry and entry.is_file else None
    return frozenset(re.findall(r"(?m)^\W{0,9}([0-9a-f]{40,64})\b", (listed or b"").decode("ascii", "ignore").lower()))


def is_noise(commit: Commit, ignored: Collection[str]) -> bool:
    return commit.kind == Kind.NOISE or commit.oid in ignored


def telling(commit: Commit) -> float:
    """How much a commit says about any one of its files."""
    explains = min(commit.weight, 7) + 3 * (commit.kind in (Kind.REVERT, Kind.FACT))
    return (1 + explains) / (1 + math.log2(max(commit.width, 2) / 2) / 2)


def most_telling(commits: Iterable[Commit]) -> list[Commit]:
    return sorted(commits, key=lambda commit: (telling(commit), commit.order), reverse=True)


def significant(repo: Repository, lineage: Lineage, ignored: Collection[str]) -> list[Commit]:
    """Best first: the creation, then by how much a commit explains and how much of the file it changed."""
    birth = lineage.birth.commit if lineage.birth else None
    pool = most_telling(
        commit
        for commit in lineage.commits
        if commit != birth and commit.oid not in repo.shallow and not is_noise(commit, ignored)
        and (commit.width <= SWEEPING or commit.kind != Kind.PLAIN)
    )  # fmt: skip
    growth, extent = _bytes_changed(repo, lineage, {commit.seq for commit in pool[:_MEASURED]})

    def reshapes(commit: Commit) -> bool:
        return growth[commit.seq] >= max(400, 0.4 * extent[commit.seq]) or bool(_REWRITE.search(commit.subject))

    kept = [commit for commit in pool if commit.weight or commit.kind in (Kind.REVERT, Kind.FACT) or reshapes(commit)]
    kept.sort(key=lambda commit: telling(commit) * math.log2(2 + growth[commit.seq] / 100), reverse=True)
    return [birth, *kept] if birth and birth.oid not in repo.shallow else kept


def _bytes_changed(repo: Repository, lineage: Lineage, seqs: set[int]) -> tuple[Counter[int], Counter[int]]:
    """By how much each commit changed the size, and the larger size. Sizes need no diff, so they are cheap."""
    changes = [] if repo.partial else [change for change in lineage.changes if change.commit.seq in seqs]
    sizes = blob_sizes(repo, (blob for change in changes for blob in (change.old_blob, change.blob) if blob))
    growth: Counter[int] = Counter()
    extent: Counter[int] = Counter()
    for change in changes:
        before, after = sizes.get(change.old_blob, 0), sizes.get(change.blob, 0)
        growth[change.commit.seq] += abs(after - before)
        extent[change.commit.seq] += max(before, after)
    return growth, extent
