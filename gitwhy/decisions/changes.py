"""What a change does to one decision."""

from collections.abc import Collection
from enum import StrEnum

from gitwhy.decisions.standing import Authority, Standing


class Effect(StrEnum):
    """What a change can do to a decision."""

    ADDED = "added"
    ACCEPTED = "accepted"
    AMENDED = "amended"
    RESCOPED = "rescoped"
    WITHDRAWN = "withdrawn"
    DELETED = "deleted"


def change_of(before: Standing | None, after: Standing | None, gone: Collection[str]) -> Effect | None:
    """What a change does to a record; None if nothing that matters. `gone` holds the paths deleted or renamed."""
    if before is None or before.authority is not Authority.ACCEPTED:
        if after is None or after.authority is not Authority.ACCEPTED:
            return None
        return Effect.ADDED if before is None else Effect.ACCEPTED
    if after is None:
        return Effect.DELETED
    if after.authority is not Authority.ACCEPTED:
        return Effect.WITHDRAWN
    edited = before.blob != after.blob
    uncited = any(path not in gone and after.scope.match(path) is None for path in before.scope.cited)
    if uncited or (edited and before.scope.written != after.scope.written):
        return Effect.RESCOPED
    return Effect.AMENDED if edited else None
