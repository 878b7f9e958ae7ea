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
from gitwhy.text.decoding import lines_of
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
    lines = lines_of(buffer.text)

    def diagnostic(found: Violation | CheckProblem) -> types.Diagnostic:
        record = ledger.called(found["id"])
        return types.Diagnostic(
            range=_range_of(lines, found["line"], codec),
            message=inert_line(found["message"]),
            severity=types.DiagnosticSeverity.Error,
            source="git why",
            code=inert_line(found["id"]),
            code_description=types.CodeDescription(Path(worktree.root, record.path).as_uri()) if record else None,
        )

    return [*map(diagnostic, findings.violations[:_MOST_VIOLATIONS]), *map(diagnostic, own_problems)]


def _range_of(lines: list[str], line: int, codec: PositionCodec) -> types.Range:
    """Returns a line without its indentation, in the units in which the editor counts."""
    index = max(0, min(line, len(lines)) - 1)
    text = lines[index].rstrip() if lines else ""
    start, end = codec.client_num_units(text[: len(text) - len(text.lstrip())]), codec.client_num_units(text)
    return types.Range(types.Position(index, start), types.Position(index, end))
