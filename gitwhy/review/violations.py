"""The violations and waivers that the merged tree has and the base doesn't."""

from collections.abc import Iterator, Mapping, Sequence

from gitwhy.answers.checked_files import CheckedFile, checked_files
from gitwhy.answers.checking import BoundCheck, Checker, CheckResults, FileToCheck
from gitwhy.decisions.changes import scope_after
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.review.base import DEEPEN
from gitwhy.review.effects import record_after
from gitwhy.review.positions import move_to_head
from gitwhy.review.sides import Sides
from gitwhy.text.filenames import folder_of

_CONFLICT = "it was not checked: it conflicts with the base; merge the base into the change first"
_UNKNOWN_RENAMES = (
    "it breaks a check, and this clone can't tell whether it was renamed out of that check's scope; "
    f"clone without --filter, and {DEEPEN}"
)


def violations_in(sides: Sides) -> CheckResults:
    """Runs the base's checks, and those that the change adds, on each file that the merge changes.

    Broken checks are looked for in the merged tree, so that the change which fixes one passes.
    """
    at_base, at_result, findings = Checker(sides.at_base.ledger), Checker(sides.at_result.ledger), CheckResults()
    old_tree, new_tree = sides.at_base.snapshot.tree, sides.at_result.snapshot.tree
    has_checks = bool(at_base.checks or at_result.checks)
    before, after = (checked_files(tree) if has_checks else {} for tree in (old_tree, new_tree))
    findings.problems += at_result.problems(after)
    followed = [
        bound._replace(scope=scope_after(bound.scope, sides.merged.renames, old_tree.tracks, new_tree.tracks))
        for bound in at_base.checks
    ]
    for path in sides.conflicts:
        if not sides.at_result.ledger.at(path):
            findings.add_problem([bound for bound in followed if bound.applies_to(path)], path, _CONFLICT)
    changed = list(_changed_files(sides, before, after))
    to_check = (_with_checks(sides, each, at_base.checks, followed, at_result.checks) for each in changed)
    findings.check_files(sides.repo, [each for each in to_check if each.checks])
    for bound in followed:
        for path in _possibly_in_scope(sides, bound, changed):
            findings.add_problem([bound], path, _UNKNOWN_RENAMES)
    move_to_head(sides, [*findings.violations, *findings.waived])
    return findings


def _changed_files(
    sides: Sides, before: Mapping[str, CheckedFile], after: Mapping[str, CheckedFile]
) -> Iterator[FileToCheck]:
    """Yields the files that the merge adds, edits or renames, except records.

    A document that the change turns into a record somewhere new is yielded, or that would exempt it from its checks.
    """
    base_records = sides.at_base.ledger
    record_folders = set(map(folder_of, base_records.paths))
    for name, file in sorted(after.items()):
        old_name = sides.merged.old_name(name)
        if (name, file) != (old_name, before.get(old_name)):
            was_record = base_records.at(old_name) is not None
            is_usual_place = was_record or folder_of(name) in record_folders or not record_folders
            if not (is_usual_place and sides.at_result.ledger.at(name)):
                yield FileToCheck(name, file, (), old_name, None if was_record else before.get(old_name))


def _with_checks(
    sides: Sides,
    changed: FileToCheck,
    at_base: Sequence[BoundCheck],
    followed: Sequence[BoundCheck],
    at_result: Sequence[BoundCheck],
) -> FileToCheck:
    """Adds the checks that apply to a file. `followed` are those `at_base`, with the change's renames in scope."""
    checks, old_checks, inherited = [], [], set()
    for old, bound in zip(at_base, followed, strict=True):
        if bound.applies_to(changed.name, is_folder=changed.file.is_folder):
            checks.append(bound)
            old_checks += [bound] if old.applies_to(changed.old_name) else []
            record = record_after(sides, bound.standing) or bound.standing
            inherited.add((record.path, bound.check.rule))
    for bound in at_result:
        is_inherited = (bound.standing.path, bound.check.rule) in inherited
        if not is_inherited and bound.applies_to(changed.name, is_folder=changed.file.is_folder):
            checks.append(bound)
            old_checks += [bound] if bound.applies_to(changed.old_name) else []
    return changed._replace(checks=checks, old_checks=old_checks)


def _possibly_in_scope(sides: Sides, bound: BoundCheck, changed: Sequence[FileToCheck]) -> list[str]:
    """Returns the files that break a check, and may be in its scope by a rename that this clone can't see.

    A shallow clone lacks the old renames, and a partial one those that also edited the file.
    """
    repo, tree = sides.repo, sides.at_base.snapshot.tree
    if not (repo.shallow or repo.partial):
        return []
    has_lost_a_folder = any(prefix and not tree.tracks(prefix) for prefix in bound.scope.prefixes)
    outside = [
        each._replace(checks=[bound], old_checks=[bound])
        for each in changed
        if not (bound.scope.match(each.name) or bound.scope.rule_for(each.name))
        and (each.old_file or has_lost_a_folder)
    ]
    trial = CheckResults()
    trial.check_files(repo, outside)
    paths = dict.fromkeys(row["file"] for row in trial.violations)
    return [
        path for path in paths if has_lost_a_folder or _may_be_renamed(repo, sides.base, sides.merged.old_name(path))
    ]


def _may_be_renamed(repo: Repository, commit: str, path: str) -> bool:
    """Returns whether a file is older than a shallow clone's history, or came in a commit that deleted another."""
    for first in log.shaping(repo, commit, path)[-1:]:
        deltas = log.plain_difference(repo, first.parents[0], first.oid) if first.parents else None
        return first.oid in repo.shallow or any(not delta.blob for delta in deltas or ())
    return False
