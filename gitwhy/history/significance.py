"""Which commits are worth a reader's time: those that give a reason or reshape the file."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from gitwhy import limits
from gitwhy.git.objects import Tree, blob_sizes, read_blob
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.lineage import Lineage
from gitwhy.text.decoding import decode

IGNORE_FILE = ".git-blame-ignore-revs"
SWEEPING = 60
"""A commit that changes more files than this is about none of them."""

# The numbers below were chosen by reading answers in real repositories.
_MOST_WEIGHT = 7
_WEIGHT_OF_AN_EPISODE = 3
_MEASURED_COMMITS = 200
_RESHAPING_BYTES = 400
_RESHAPING_SHARE = 0.4
_BYTES_THAT_COUNT = 100
_FEWEST_COMMITS = 3

_REWRITE = re.compile(r"\b(?:re-?writ|re-?design|re-?implement|re-?architect|overhaul)", re.I)
_LISTED_COMMIT = re.compile(r"(?m)^[ \t]*([0-9a-f]{40,64})\b")


def ignored_revisions(tree: Tree, worktree: Worktree | None = None) -> frozenset[str]:
    """The commits that `.git-blame-ignore-revs` lists: the working file, which git reads too, or else the tree's."""
    listed = worktree.read(IGNORE_FILE, limits.DOCUMENT_BYTES) if worktree else None
    if listed is None and (entry := tree.entry(IGNORE_FILE)) and entry.is_file:
        listed = read_blob(tree.repo, entry.oid, limits.DOCUMENT_BYTES)
    return frozenset(_LISTED_COMMIT.findall(decode(listed).lower()) if listed else ())


def is_noise(commit: Commit, ignored: Collection[str]) -> bool:
    """Whether a commit tells nothing about its files: a chore, an ignored commit, or a shallow clone's boundary."""
    return commit.kind == Kind.NOISE or commit.is_boundary or commit.oid in ignored


def score(commit: Commit) -> float:
    """How much a commit says about any one of its files: more for each reason, less for each doubling of its width."""
    explains = min(commit.weight, _MOST_WEIGHT) + _WEIGHT_OF_AN_EPISODE * _is_episode(commit)
    doublings = math.log2(max(commit.width, 2) / 2)
    return (1 + explains) / (1 + doublings / 2)


def by_score(commits: Iterable[Commit]) -> list[Commit]:
    """The commits with the highest `score` first, and the newer of two equals first."""
    return sorted(commits, key=lambda commit: (score(commit), commit.order), reverse=True)


def significant(repo: Repository, lineage: Lineage, ignored: Collection[str]) -> list[Commit]:
    """Best first: the creation, then by how much a commit explains and how much of the file it changed."""
    birth = lineage.birth.commit if lineage.birth else None
    pool = by_score(
        commit
        for commit in lineage.commits
        if commit != birth and not is_noise(commit, ignored) and not _sweeps(commit)
    )
    growth, extent = _bytes_changed(repo, lineage, {commit.seq for commit in pool[:_MEASURED_COMMITS]})

    def reshapes(commit: Commit) -> bool:
        resizes = growth[commit.seq] >= max(_RESHAPING_BYTES, _RESHAPING_SHARE * extent[commit.seq])
        return resizes or bool(_REWRITE.search(commit.subject))

    kept = [commit for commit in pool if commit.weight or _is_episode(commit) or reshapes(commit)]
    kept.sort(key=lambda commit: score(commit) * math.log2(2 + growth[commit.seq] / _BYTES_THAT_COUNT), reverse=True)
    return [birth, *kept] if birth and not birth.is_boundary else kept


def significant_today(lineage: Lineage, surviving: Mapping[str, int], ignored: Collection[str]) -> list[Commit]:
    """Of the commits that still have lines in a file, those that explain or left many, and at least a few; best first.

    `surviving` has the number of lines for each commit's id.
    """
    birth = lineage.birth.commit if lineage.birth else None
    pool = [
        commit
        for commit in lineage.commits
        if commit.oid in surviving and (commit == birth or not (is_noise(commit, ignored) or is_bare_revert(commit)))
    ]
    pool.sort(key=lambda commit: (score(commit) * math.log2(1 + surviving[commit.oid]), commit.order), reverse=True)
    many = _RESHAPING_SHARE * sum(surviving.values())

    def stands_out(commit: Commit) -> bool:
        explains = bool(commit.weight) or _is_episode(commit)
        return commit == birth or surviving[commit.oid] >= many or (explains and not _sweeps(commit))

    best = list(filter(stands_out, pool))
    others = [commit for commit in pool if not stands_out(commit) and not _sweeps(commit)]
    return [*best, *others[: max(0, _FEWEST_COMMITS - len(best))]]


def _is_episode(commit: Commit) -> bool:
    return commit.kind in (Kind.REVERT, Kind.FACT) and not is_bare_revert(commit)


def is_bare_revert(commit: Commit) -> bool:
    """Whether a commit is a revert that gives no reason."""
    return commit.kind == Kind.REVERT and not commit.weight


def _sweeps(commit: Commit) -> bool:
    return commit.width > SWEEPING and commit.kind == Kind.PLAIN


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
