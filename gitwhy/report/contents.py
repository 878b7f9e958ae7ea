"""The records of the page, each with its whole text."""

from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.states import AUTHORITY_NAMES, state_name
from gitwhy.answers.types import DecisionRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.standing import Standing
from gitwhy.errors import UnreadableError
from gitwhy.ledger.versions import Versions
from gitwhy.records.naming import home_of, number_of, prefix_of
from gitwhy.records.outline import Outline
from gitwhy.records.parse import outline_of
from gitwhy.records.working import read_documents
from gitwhy.report.images import Images
from gitwhy.report.labels import Labels
from gitwhy.report.links import RecordLinks
from gitwhy.report.markup.rendering import Rendered, rendered
from gitwhy.text.dates import day_of


class ShownRecord(NamedTuple):
    """A record as the page shows it."""

    standing: Standing
    row: DecisionRow
    outline: Outline | None
    """It is None if the file can't be read."""
    text: Rendered
    added: str
    """The day when it was first committed or, failing that, accepted; empty if it was neither."""

    @property
    def label(self) -> str:
        """What people call it, as "ADR 9"; empty if it has no number."""
        number = number_of(self.standing.path)
        return "" if number is None else f"{prefix_of(self.standing.path).upper() or 'ADR'} {number}"

    @property
    def title(self) -> str:
        """Its title as plain text."""
        return self.standing.title.replace("`", "")

    @property
    def heading(self) -> str:
        """Its title as the file has it, which is often with its number."""
        return (self.outline.heading.replace("`", "") if self.outline else "") or self.title

    @property
    def states(self) -> tuple[str, str]:
        """The name of its authority, and that of its state within it."""
        return AUTHORITY_NAMES[self.row["authority"]], state_name(self.row)


def shown_records(inquiry: Inquiry, images: Images) -> list[ShownRecord]:
    """Returns every record, by folder and number."""
    snapshot = inquiry.snapshot
    standings = sorted(inquiry.ledger, key=_sort_key)
    outlines, problems = _outlines(snapshot, standings)
    ids = {standing.path: standing.id for standing in standings}
    labels = Labels(snapshot, {standing.path: standing.blob for standing in standings})
    versions = Versions(snapshot.tree, snapshot.history, snapshot.records, snapshot.committed.settings)
    snapshot.history.prepare(snapshot.history.former_names(snapshot.records))
    found: list[ShownRecord] = []
    for standing, row in zip(standings, inquiry.decision_rows(standings), strict=True):
        snapshot.deadline.report("rendering records", len(found), len(standings))
        if outline := outlines.get(standing.path):
            text = rendered(outline, RecordLinks(snapshot, standing.path, ids, labels), images)
        else:
            text = Rendered(problem=f"Its text is not shown: {problems[standing.path]}.")
        found.append(ShownRecord(standing, row, outline, text, _day_added(row, versions)))
    return found


def _sort_key(standing: Standing) -> tuple[str, str, bool, int, str]:
    number = number_of(standing.path)
    return home_of(standing.path), prefix_of(standing.path), number is None, number or 0, standing.path


def _outlines(snapshot: Snapshot, standings: list[Standing]) -> tuple[dict[str, Outline], dict[str, str]]:
    """Returns, by path, the outline of each record that can be read, and the reason for each that can't."""
    paths = {standing.blob: standing.path for standing in standings}
    contents = dict(read_documents(snapshot.repo, paths, snapshot.worktree))
    outlines, problems = {}, {}
    for standing in standings:
        if standing.blob not in contents:
            problems[standing.path] = "this clone lacks it"
            continue
        try:
            outlines[standing.path] = outline_of(standing.path, contents[standing.blob])
        except UnreadableError as error:
            problems[standing.path] = str(error)
    return outlines, problems


def _day_added(row: DecisionRow, versions: Versions) -> str:
    if changes := versions.changes(row["file"] or ""):
        return day_of(changes[-1].commit.date)
    return day_of(row["acceptance"]["at"] or "") if "acceptance" in row else ""
