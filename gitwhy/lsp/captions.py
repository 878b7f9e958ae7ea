"""The short reasons that stand in the code: above a hazard, and at the end of a line."""

from lsprotocol import types

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.path import path_answer
from gitwhy.answers.places import post_of
from gitwhy.answers.sections.cautions import caution_rows
from gitwhy.answers.sections.lines import add_lines
from gitwhy.answers.types import CautionRow, WhyRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.forges import forge_of
from gitwhy.git.ids import short_id
from gitwhy.git.repository import Repository
from gitwhy.lsp.buffer import Buffer
from gitwhy.lsp.quotes import PlacedQuote
from gitwhy.text.dates import day_of
from gitwhy.text.inert import inert_line
from gitwhy.text.prose import shorten

OPEN_COMMAND = "gitwhy.open"
_CHARACTERS = 110


def hazard_lenses(repo: Repository, buffer: Buffer) -> list[types.CodeLens]:
    """Returns a lens for each caution of the file, but for those that a comment on the spot gives already."""
    snapshot = Snapshot(repo)
    target = buffer.target_in(snapshot)
    if target is None:
        return []
    lenses: dict[int, types.CodeLens] = {}
    for row in caution_rows(Inquiry(snapshot), target):
        if quote := _placed(repo, row):
            writer = f" ({inert_line(post_of(row))})" if post_of(row) else ""
            command = types.Command(f"Careful: {_caption(row['reason'])}{writer}", OPEN_COMMAND, arguments=[quote])
            start = types.Position(buffer.editor_lines(row["start"])[0], 0)
            lenses.setdefault(start.line, types.CodeLens(types.Range(start, start), command))
    return list(lenses.values())


def _placed(repo: Repository, row: CautionRow) -> PlacedQuote | None:
    text, commit = inert_line(f"“{row['reason']}”"), row["commit"]
    if post := post_of(row):
        return PlacedQuote(repo.root or "", text, inert_line(post), url=row["evidence_refs"][0]["url"])
    if commit is None or row["provenance"] == "comment":
        return None
    oid, forge = commit["commit"], forge_of(repo.remotes)
    within = f"{file} in " if (file := row["evidence_refs"][0].get("file")) else ""
    place = inert_line(f"{within}commit {short_id(oid)}, {day_of(commit['date'])}, {commit['author']}")
    url = forge.commit_url(oid) if forge else None
    return PlacedQuote(repo.root or "", text, place, commit=oid, url=url)


def line_reason(repo: Repository, buffer: Buffer, line: int) -> str | None:
    """Returns the best quote about a line, counted from 1, that can be shown without its place."""
    snapshot = Snapshot(repo)
    target = buffer.target_in(snapshot)
    if target is None:
        return None
    target.lines = (line, line)
    rows = path_answer(Inquiry(snapshot), [target], only=[add_lines]).get("why", [])
    return next((_caption(row["text"]) for row in rows if _stands_alone(row, target.path)), None)


def _stands_alone(row: WhyRow, path: str) -> bool:
    """A post needs its writer beside it, and a record that binds nobody its standing. A comment is in sight."""
    return row["kind"] != "discussion" and row.get("binds", True) and row["where"] != f"{path}:{row['line']}"


def _caption(text: str) -> str:
    return f"“{shorten(inert_line(text), _CHARACTERS)}”"
