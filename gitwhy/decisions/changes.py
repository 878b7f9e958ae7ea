"""What a change does to one decision."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum

from gitwhy.decisions.identity import are_unlike
from gitwhy.decisions.scope import Scope, rebased
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.records.naming import name_of_record, number_of
from gitwhy.text.filenames import counterpart_folder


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


def scope_after(
    scope: Scope,
    renames: Sequence[tuple[str, str]],
    was_tracked: Callable[[str], bool],
    is_tracked: Callable[[str], bool],
) -> Scope:
    """Returns a scope once it has followed a change's renames, which are pairs of an old and a new path.

    A folder that is gone takes its rules along to where most of its files went, if that folder is new.
    """
    for folder in sorted({rule.prefix for rule in scope.rules if rule.prefix and not is_tracked(rule.prefix)}):
        target = counterpart_folder(folder, renames)
        if target and not was_tracked(target):
            scope = rebased(scope, folder, target)
    new_names = (new for old, new in renames if scope.match(old) and scope.rule_for(new) is None)
    return scope._replace(moved=(*scope.moved, *new_names))


def is_another_record(before: Standing, after: Standing) -> bool:
    """Whether what git takes for a rename is one record deleted, and an unrelated one added from the same template."""
    if name_of_record(before.path) == name_of_record(after.path) or not are_unlike(before.title, after.title):
        return False
    keeps_number = number_of(before.path) is not None and number_of(before.path) == number_of(after.path)
    return not keeps_number or are_unlike(before.decision, after.decision)


def is_confirmed_again(before: Standing, after: Standing) -> bool:
    """Whether a confirm accepts the record after a change that did not before it. Only that moves its baseline."""
    event = after.acceptance.event if after.acceptance else None
    return event is not None and event not in before.applying
