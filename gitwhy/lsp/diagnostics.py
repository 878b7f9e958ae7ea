"""The places where an open file breaks the checks of accepted records."""

from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from gitwhy.answers.checked_files import readings_of
from gitwhy.answers.checking import Checker, CheckResults
from gitwhy.answers.types import CheckProblem, Violation
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.lsp.buffer import Buffer
from gitwhy.text.inert import inert_line

_MOST_VIOLATIONS = 1000


def diagnostics_of(repo: Repository, buffer: Buffer, codec: PositionCodec) -> list[types.Diagnostic]:
    """Returns what `git why decision check` would find in the file if it were saved."""
    snapshot = Snapshot(repo)
    target = buffer.target_in(snapshot)
    if target is None or target.source is None:
        return []
    ledger, worktree = Ledger(snapshot), snapshot.require_worktree()
    checker, findings = Checker(ledger), CheckResults()
    if (checks := checker.for_file(target.path)) and not worktree.ignores(target.path):
        readings = readings_of(target.path, target.source.content)
        for bound in checks:
            findings.check_text(bound, target.path, readings)
    problems = checker.problems(worktree.files_in([""])) if ledger.at(target.path) else ()
    own_problems = [problem for problem in problems if problem["file"] == target.path]

    def diagnostic(found: Violation | CheckProblem) -> types.Diagnostic:
        record = ledger.called(found["id"])
        return types.Diagnostic(
            range=_range_of(buffer, found["line"], codec),
            message=inert_line(found["message"]),
            severity=types.DiagnosticSeverity.Error,
            source="git why",
            code=inert_line(found["id"]),
            code_description=types.CodeDescription(Path(worktree.root, record.path).as_uri()) if record else None,
        )

    return [*map(diagnostic, findings.violations[:_MOST_VIOLATIONS]), *map(diagnostic, own_problems)]


def _range_of(buffer: Buffer, line: int, codec: PositionCodec) -> types.Range:
    """Returns a line without its indentation, in the units in which the editor counts."""
    indexes = buffer.editor_lines(line)
    filled = [index for index in indexes if buffer.lines[index].strip()] or indexes[:1]
    first, last = buffer.lines[filled[0]].rstrip(), buffer.lines[filled[-1]].rstrip()
    start, end = codec.client_num_units(first.removesuffix(first.lstrip())), codec.client_num_units(last)
    return types.Range(types.Position(filled[0], start), types.Position(filled[-1], end))
