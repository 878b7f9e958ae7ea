"""Refusing a review in a partial clone that lacks what it needs. A review never uses the network."""

from gitwhy.errors import GitWhyError
from gitwhy.git.objects import blob_sizes
from gitwhy.records.discovery import ADR_DIR
from gitwhy.review.sides import Sides
from gitwhy.settings import FILE

_FETCH = "fetch the file contents with `git fetch --refetch --no-filter`, or clone without --filter"


def require_blobs(sides: Sides, *, is_gate: bool) -> None:
    """Raises an error if the records or the settings are missing, or for a gate, any version of a changed file.

    Without those, a rename or a comment that puts a file in a record's scope would go unseen.
    """
    if not sides.repo.partial:
        return
    needed = {}
    for snapshot in (sides.at_base.snapshot, sides.at_result.snapshot):
        for path, entry in snapshot.tree.files.items():
            if entry.is_file and (path in snapshot.committed.blobs or path == FILE or path.endswith(ADR_DIR)):
                needed[entry.oid] = path
        for path in sides.merged.paths if is_gate else ():
            if (changed := snapshot.tree.entry(path)) and changed.is_file:
                needed[changed.oid] = path
    present = blob_sizes(sides.repo, needed)
    if missing := [path for oid, path in needed.items() if oid not in present]:
        raise GitWhyError(f"this partial clone lacks a version of {missing[0]}, which the review needs", _FETCH)
