"""One step back in history, from any version of a file to the versions that its tokens came from."""

from collections.abc import Collection, Sequence

from gitwhy.git.log import difference, plain_difference
from gitwhy.git.objects import Tree
from gitwhy.git.pickaxe import last_shaping
from gitwhy.history.commit import Act, Change
from gitwhy.tracing.lines.credits import DeadEnd, Gap, Spot, Step, weight_of
from gitwhy.tracing.lines.crossing import Crossing
from gitwhy.tracing.lines.finding import Side
from gitwhy.tracing.lines.matching import Source
from gitwhy.tracing.lines.sources import Altered, Readers, Surroundings, altered_by
from gitwhy.tracing.lines.versions import Version

Before = tuple[Altered, Sequence[Altered]]
"""A file as one parent had it, and all the files that differ from that parent's."""


def step_back(readers: Readers, spot: Spot, ignored: Collection[str]) -> Step:
    """Returns what the newest commit that touched these tokens did to them."""
    version = readers.versions.read(spot.blob)
    if isinstance(version, Gap):
        return _dead_end(spot, version)
    spot, change, is_pause = readers.walker.walk(spot._replace(commit=_commit_id(readers, spot.commit)), version)
    if is_pause:
        return Step([spot])
    if change is None:
        child = _commit_id(readers, spot.commit)
        spot = spot._replace(commit=last_shaping(readers.repo, child, spot.path) or child)
    if spot.commit in readers.repo.shallow:
        return _dead_end(spot, Gap.SHALLOW)
    parents = readers.objects.parents(spot.commit)
    if change:
        befores = [_before_change(readers, change, parent) for parent in parents]
    else:
        befores = [before_difference(readers, spot, parent) for parent in parents]
    return cross(readers, spot, readers.versions.read(spot.blob), befores, is_ignored=spot.commit in ignored)


def cross(readers: Readers, spot: Spot, version: Version | Gap, befores: Sequence[Before], *, is_ignored: bool) -> Step:
    """Returns what a commit did to some tokens, given what each of its parents held."""
    if isinstance(version, Gap):
        return _dead_end(spot, version)
    sides = []
    for file, altered in befores:
        old = readers.versions.read(file.old_blob)
        if isinstance(old, Gap):
            return _dead_end(spot, old)
        hunks = version.changes_since(old)
        source = Source(file.parent, file.path, old, {line for hunk in hunks for line in hunk.old})
        others = [other for other in altered if other.path != file.path]
        sides.append(Side(source, hunks, Surroundings(readers, spot.commit, file.parent, spot.path, others)))
    return Crossing(spot, version, sides, is_ignored=is_ignored).step()


def _before_change(readers: Readers, change: Change, parent: str) -> Before:
    path = change.other if change.act == Act.MOVED_HERE else change.path
    changes = readers.history.changes_of([change.commit.seq])
    return Altered(parent, path, change.old_blob, change.blob), altered_by(changes, parent)


def before_difference(readers: Readers, spot: Spot, parent: str) -> Before:
    """Asks git how a merge differs from a parent, since the history holds no changes for merges."""
    had = Tree(readers.repo, parent).under([spot.path]).get(spot.path)
    if had:
        deltas = plain_difference(readers.repo, parent, spot.commit) or []
    else:
        deltas = difference(readers.repo, parent, spot.commit)
    altered = [Altered(parent, delta.old_path, delta.old_blob, delta.blob) for delta in deltas if delta.old_blob]
    for delta in deltas:
        if delta.path == spot.path:
            return Altered(parent, delta.old_path, delta.old_blob, spot.blob), altered
    return Altered(parent, spot.path, had.oid if had else "", spot.blob), altered


def _commit_id(readers: Readers, revision: str) -> str:
    """Returns the id that a spot's commit stands for. Where only a child was at hand, it is written `child^`."""
    child = revision.removesuffix("^")
    return revision if child == revision else [*readers.objects.parents(child), child][0]


def _dead_end(spot: Spot, gap: Gap) -> Step:
    acting = [mark for mark in spot.marks if mark.acts]
    return Step([], dead_end=DeadEnd(spot.commit.removesuffix("^"), spot.path, gap, weight_of(acting)))
