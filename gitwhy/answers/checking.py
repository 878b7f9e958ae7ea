"""Running the checks of one revision's accepted records on files."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gitwhy.answers.checked_files import CheckedFile, checked_files, is_binary_format, read_files, readings_of
from gitwhy.answers.types import CheckAnswer, CheckProblem, Violation, Waiver
from gitwhy.cache.cached import cached
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.assessment import ScopeSource
from gitwhy.decisions.checks import Code, names_of, new_breaches, without
from gitwhy.decisions.scope import Scope, declares_scope
from gitwhy.decisions.standing import Acceptance, Authority, Standing
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.git.scratch import scratch_objects
from gitwhy.ledger.assessing import Assessor
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.document import Check, CheckKind
from gitwhy.text.filenames import name_of, within
from gitwhy.text.prose import shorten
from gitwhy.text.safe_regex import safe_regex

_LINE_CHARACTERS = 300
_FILES_AT_ONCE = 200
_ONLY_IN_A_COMMENT = " (It is only in a comment. If that is enough, give the check `comments: true`.)"


class BoundCheck(NamedTuple):
    """A check that binds, with its record, the files that it applies to, and the names that a waiver may use."""

    standing: Standing
    check: Check
    scope: Scope
    names: set[str]

    def applies_to(self, path: str, *, is_folder: bool = False) -> bool:
        """Returns whether the check applies to a file, or may apply to something in a folder that can't be listed."""
        if not is_folder:
            return self.scope.match(path) is not None and not is_binary_format(path)
        # The end of a pattern, such as `*.py`, is itself a name that the pattern matches.
        inside = (f"{path}/{name_of(rule.text)}" for rule in self.scope.rules)
        return any(map(self.scope.match, inside)) or any(within(prefix, path) for prefix in self.scope.prefixes)


class FileToCheck(NamedTuple):
    """A file and its checks. What it already broke under its `old_name` is not reported for the `old_checks`."""

    name: str
    file: CheckedFile
    checks: Sequence[BoundCheck]
    old_name: str = ""
    old_file: CheckedFile | None = None
    old_checks: Sequence[BoundCheck] = ()


class CheckResults:
    """What some checks have found so far."""

    def __init__(self) -> None:
        self.violations: list[Violation] = []
        self.waived: list[Waiver] = []
        self.problems: list[CheckProblem] = []
        self._seen: set[tuple[object, ...]] = set()

    def check_files(self, repo: Repository, files: Sequence[FileToCheck]) -> None:
        """Adds what the checks find in some files. One that can't be read is a problem."""
        for start in range(0, len(files), _FILES_AT_ONCE):
            repo.deadline.report("Checking files", start, len(files))
            batch = files[start : start + _FILES_AT_ONCE]
            contents = read_files(repo, (file for each in batch for file in (each.file, each.old_file) if file))
            for each in batch:
                content, before = contents[each.file], contents[each.old_file] if each.old_file else None
                if isinstance(content, str):
                    remedy = f"if the check is not meant for it, first add `!{each.name}` to the check's `paths`"
                    self.add_problem(each.checks, each.name, f"it was not checked: {content}; {remedy}")
                    continue
                new = readings_of(each.name, content)
                old = readings_of(each.old_name, before) if isinstance(before, bytes) else []
                for bound in each.checks:
                    self.check_text(bound, each.file.path, new, old if bound in each.old_checks else [])

    def check_text(self, bound: BoundCheck, path: str, new: Sequence[Code], old: Sequence[Code] = ()) -> None:
        """Adds the breaches that the `new` readings of a file have and the `old` ones lack."""
        check, before = bound.check, old[0] if old else None
        code = new[0]
        found = new_breaches(check, before, code, bound.names)
        if check.kind is CheckKind.FORBID and not found and len(new) > 1:
            code = new[-1]
            found = new_breaches(check, old[-1] if old else None, code, bound.names)
        for breach in found:
            row: Violation = {
                "id": bound.standing.id,
                "file": path,
                "line": code.line_in_git(breach.line),
                "text": shorten(breach.text, _LINE_CHARACTERS),
                "message": _message(check, new[0]),
            }
            # A link and the file that it leads to may both be in scope.
            if not self._is_first(check, *row.values()):
                continue
            if breach.waiver:
                self.waived.append({**row, "reason": shorten(breach.waiver, _LINE_CHARACTERS)})
            else:
                self.violations.append(row)

    def add_problem(self, checks: Sequence[BoundCheck], path: str, message: str) -> None:
        """Notes, once for each record, that some checks could not be run on a file."""
        for bound in checks:
            if self._is_first(bound.standing.id, path):
                self.problems.append({"id": bound.standing.id, "file": path, "line": 1, "message": message})

    def _is_first(self, *finding: object) -> bool:
        is_first = finding not in self._seen
        self._seen.add(finding)
        return is_first


class Checker:
    """The checks that bind at one revision."""

    def __init__(self, ledger: Ledger) -> None:
        ledger.require_whole()
        self._ledger = ledger
        self._records = [each for each in ledger.with_checks() if each.authority is Authority.ACCEPTED]
        self.checks = [
            BoundCheck(standing, check, self.scope_of(standing, check.paths), self._names_of(standing))
            for standing in self._records
            for check in standing.checks
            if not check.fault
        ]

    def scope_of(self, standing: Standing, paths: Sequence[str]) -> Scope:
        """Returns the files that a check's `paths` mean today. Exclusions alone narrow the record's scope."""
        if not paths:
            return standing.scope
        acceptances = (standing.acceptance, *standing.former_acceptances)
        first = next((each for each in reversed(acceptances) if each and each.commit), None)
        if declares_scope(paths):
            return _resolved(self._ledger.snapshot, standing.path, tuple(paths), first)
        left_out = _resolved(self._ledger.snapshot, standing.path, tuple(path[1:] for path in paths), first)
        return without(standing.scope, left_out)

    def for_file(self, path: str, *, is_folder: bool = False) -> list[BoundCheck]:
        """Returns the checks that apply to a file. A record quotes its patterns, so none applies to it."""
        found = [bound for bound in self.checks if bound.applies_to(path, is_folder=is_folder)]
        return [] if found and self._ledger.at(path) else found

    def problems(self, files: Collection[str]) -> Iterator[CheckProblem]:
        """Yields a problem for each check that is malformed or applies to none of `files`, and each unread record."""
        faults = [(standing, check, check.fault) for standing in self._records for check in standing.checks]
        faults += ((bound.standing, bound.check, self._why_idle(bound, files)) for bound in self.checks)
        for standing, check, fault in faults:
            if fault:
                message = f"this check can't be run: {fault}"
                yield {"id": standing.id, "file": standing.path, "line": check.line, "message": message}
        for standing in self._ledger:
            document = self._ledger.snapshot.records[standing.path].settled.document
            may_be_accepted = standing.authority is Authority.CANDIDATE and document.checks and document.problems
            if may_be_accepted or (document.unreadable and standing.authority is not Authority.WITHDRAWN):
                message = f"this record may have checks that bind, and can't be read: {document.problems[0]}"
                yield {"id": standing.id, "file": standing.path, "line": 1, "message": message}

    def _why_idle(self, bound: BoundCheck, files: Collection[str]) -> str:
        """Returns why a check, or one of its paths, can never fire; nothing if it can."""
        if not bound.scope.names_files:
            return "it applies to no file: give it `paths`, or give the record a scope"
        for path in bound.check.paths:
            if not path.startswith("!") and not any(_files_in(self.scope_of(bound.standing, [path]), files)):
                return f"`{path}` in its `paths` matches no file: correct it, or take it out"
        if not any(bound.applies_to(path) and not self._ledger.at(path) for path in _files_in(bound.scope, files)):
            return "it applies to no file: correct the record's scope or the check's `paths`, or take the check out"
        return ""

    def _names_of(self, standing: Standing) -> set[str]:
        """Waivers stay valid when a record is superseded, so the names of its predecessors count too."""
        records = [standing]
        for record in records:
            records += [each for each in self._ledger.at_each(record.supersedes) if each not in records]
        return {name for record in records for name in names_of(record)}


def _files_in(scope: Scope, files: Collection[str]) -> Iterator[str]:
    prefixes = tuple(scope.prefixes)
    return (path for path in files if path.startswith(prefixes) and scope.match(path))


@cached
def _resolved(snapshot: Snapshot, record: str, paths: tuple[str, ...], since: Acceptance | None) -> Scope:
    """Follows some paths through the renames since a record was accepted."""
    return Assessor(snapshot).scope(record, ScopeSource(paths), (), since).scope


def check_working_tree(ledger: Ledger, paths: Sequence[str]) -> CheckAnswer:
    """Returns every violation in the working files at or below `paths`, tracked or not."""
    checker, findings, repo = Checker(ledger), CheckResults(), ledger.snapshot.repo
    ledger.snapshot.require_worktree()
    with scratch_objects(repo) as scratch:
        files = checked_files(Tree(repo, scratch.tree(with_worktree=True))) if checker.checks else {}
        asked = {name: file for name, file in sorted(files.items()) if any(within(name, path) for path in paths)}
        to_check = [
            FileToCheck(name, file, checks)
            for name, file in asked.items()
            if (checks := checker.for_file(name, is_folder=file.is_folder))
        ]
        findings.check_files(repo, to_check)
    return {
        "checks": len(checker.checks),
        "checked_files": len(to_check) - len({problem["file"] for problem in findings.problems}),
        "violations": findings.violations,
        "waived": findings.waived,
        "check_problems": [*checker.problems(files), *findings.problems],
    }


def _message(check: Check, code: Code) -> str:
    if check.kind is CheckKind.FORBID:
        return check.message or f"Forbidden: {check.pattern}"
    is_in_a_comment = not check.reads_comments and safe_regex(check.pattern).is_in(code.text)
    return (check.message or f"Required, and missing: {check.pattern}") + (_ONLY_IN_A_COMMENT * is_in_a_comment)
