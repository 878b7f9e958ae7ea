"""What merging a change does to the base's decisions. They are judged by the base's acceptance and scope."""

from collections.abc import Iterator

from gitwhy.answers.checking import Checker
from gitwhy.answers.rows import event_row
from gitwhy.answers.types import DecisionChange, DecisionRow, StalenessReset
from gitwhy.decisions.changes import Effect, change_of, is_another_record, is_confirmed_again
from gitwhy.decisions.currency import review_reason
from gitwhy.decisions.standing import Authority, EventSummary, Standing
from gitwhy.ledger.drift import STALENESS
from gitwhy.review.covering import covering
from gitwhy.review.sides import Sides

_CODE_DELETED = "the change deletes all the files that it covers"


def record_after(sides: Sides, was: Standing) -> Standing | None:
    """Returns one of the base's records as it is after the merge, or None if the change deletes it."""
    now = sides.at_result.ledger.at(sides.merged.new_name(was.path))
    return None if now is None or is_another_record(was, now) else now


def decision_changes(sides: Sides) -> list[DecisionChange]:
    """Returns what the change does to each record that is accepted on either side of it."""
    before, after = sides.at_base.ledger, sides.at_result.ledger
    pairs: list[tuple[Standing | None, Standing | None]] = [
        (was, record_after(sides, was)) for was in before.differing_from(after)
    ]
    continued = {now.path for _, now in pairs if now}
    pairs += ((None, now) for now in after.differing_from(before) if now.path not in continued)
    rows = []
    for was, now in pairs:
        if (effect := change_of(was, now, sides.merged.gone)) and (standing := now or was):
            row: DecisionChange = {
                "id": standing.id,
                "change": effect.value,
                "title": standing.title,
                "file": standing.path,
            }
            if was and now and effect in (Effect.AMENDED, Effect.RESCOPED) and (lost := list(_losses(sides, was, now))):
                row["takes_away"] = lost
            rows.append(row)
    return rows


def _losses(sides: Sides, was: Standing, now: Standing) -> Iterator[str]:
    """Yields what a change takes from a record that stays accepted. Files that it deletes are no loss."""
    if (was.scope, was.checks) == (now.scope, now.checks):
        return
    before, after = sides.at_base.snapshot.tree.files, sides.at_result.snapshot.tree.files
    new_names = {path: sides.merged.new_name(path) for path in before if sides.merged.new_name(path) in after}
    governed = [new for old, new in new_names.items() if was.scope.match(old)]
    if (was.governs and not now.governs) or (governed and not any(map(now.scope.match, governed))):
        yield "its whole scope"
    kept = [bound for bound in Checker(sides.at_result.ledger).checks if bound.standing.path == now.path]
    for bound in (each for each in Checker(sides.at_base.ledger).checks if each.standing.path == was.path):
        files = [new for old, new in new_names.items() if bound.applies_to(old)]
        same = [each for each in kept if each.check.rule == bound.check.rule]
        check = f"the check `{bound.check.kind}: {bound.check.pattern}`"
        if not same:
            yield check
        elif lost := [path for path in files if not any(each.applies_to(path) for each in same)]:
            yield f"{check}, for {lost[0]}" + (f" and {len(lost) - 1} more" if lost[1:] else "")


def going_stale(sides: Sides) -> list[DecisionRow]:
    """Returns the records that need review after the change and did not before, or whose code it deletes."""
    at_base, at_result, paths = sides.at_base, sides.at_result, sides.merged.paths
    touched = {each.standing.path: (each.standing, each.files) for each in covering(at_base.ledger, paths)}
    for edited in at_base.ledger.at_each(paths):
        if edited.governs:
            touched.setdefault(edited.path, (edited, []))
    staying = [
        (was, now, files)
        for was, files in touched.values()
        if (now := record_after(sides, was)) and now.authority is not Authority.WITHDRAWN
    ]
    at_base.meter.measure(was for was, _, _ in staying)
    at_result.meter.measure(now for _, now, _ in staying)
    at_result.meter.measure(was for was, now, _ in staying if _has_unconfirmed_baseline(was, now))
    rows: list[DecisionRow] = []
    for was, now, files in staying if STALENESS not in at_base.deadline.left_out else ():
        by_base = _has_unconfirmed_baseline(was, now)
        reason = review_reason(was, at_result.meter.drift(was)) if by_base else None
        row = at_result.decision_row(now)
        if reason:
            row = at_result.decision_row_with(was._replace(id=now.id, path=now.path), at_result.meter.drift(was))
        is_newly_stale = "review_reason" in row and not review_reason(was, at_base.meter.drift(was))
        if is_newly_stale:
            rows.append({**row, "files": files})
        elif _loses_its_code(sides, was, now, files):
            rows.append({**row, "currency": "needs_review", "review_reason": _CODE_DELETED, "files": files})
    return rows


def staleness_resets(sides: Sides) -> Iterator[StalenessReset]:
    """Yields who confirmed a record that covers the change again, on the base's tip or on a commit that it lacks."""
    history = sides.at_base.history
    for each in covering(sides.at_base.ledger, sides.merged.paths):
        now = record_after(sides, each.standing)
        confirm = now.acceptance if now and now.former_acceptances else None
        if (
            now
            and confirm
            and confirm.event
            and (confirm.commit == history.tip or history.number(confirm.commit) is None)
        ):
            yield {
                "id": now.id,
                **event_row(EventSummary(confirm.event, "confirm", confirm.name or "", confirm.at or "")),
            }


def _has_unconfirmed_baseline(was: Standing, now: Standing) -> bool:
    """Returns whether the change alters a record's acceptance or scope, and nobody confirmed it again."""
    return (was.acceptance, was.scope) != (now.acceptance, now.scope) and not is_confirmed_again(was, now)


def _loses_its_code(sides: Sides, was: Standing, now: Standing, files: list[str]) -> bool:
    deleted = {delta.path for delta in sides.merged.deltas if not delta.blob}
    if deleted.isdisjoint(files) or (is_confirmed_again(was, now) and was.scope != now.scope):
        return False
    tree = sides.at_result.snapshot.tree
    moved = (sides.merged.new_name(path) for path in files if path not in deleted)
    return not any(moved) and not any(map(was.scope.match, tree.under(was.scope.prefixes)))
