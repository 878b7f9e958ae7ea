"""The commits that a question is about: by their words, or as the authors of the line that it asks about."""

from collections.abc import Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.lines import reasons_for_lines
from gitwhy.answers.types import CommitRow, DecisionRow
from gitwhy.history.commit import Act
from gitwhy.reasons.code_line import line_about
from gitwhy.reasons.judge import Rated, trimmed
from gitwhy.reasons.search import Findings
from gitwhy.reasons.values import giver_of_value
from gitwhy.text.filenames import is_document, name_of
from gitwhy.tracing.lines.trace import trace_lines

_COMMITS = 5
_OWN_COMMITS = 3
"""How many more commits are looked at for each record, in case they are its own."""
_AUTHORS = 2


def commit_hits(inquiry: Inquiry, found: Findings, records: Sequence[DecisionRow]) -> list[CommitRow]:
    """The rows of the commits whose message or diff is about the question, each with the part that is."""
    hits = inquiry.capped(found.commits(), _COMMITS + len(records) * _OWN_COMMITS)
    quotes = {hit.quote.passage.commit or "": hit.quote for hit in hits}
    own = _own_commits(inquiry, list(quotes), records)
    shown = inquiry.capped((oid for oid in quotes if oid not in own), _COMMITS)
    inquiry.commits.messages(shown)
    rows = []
    for oid in shown:
        was_followed = any(each.quote.tie == oid and "tied" in each.quote.features for each in found.rated)
        row = inquiry.explainer.row(oid, None if was_followed else [])
        row["excerpt"] = trimmed(quotes[oid]).text if quotes[oid].passage.heading else row["reason"]
        rows.append(row)
    return rows


def line_hits(inquiry: Inquiry, found: Findings) -> tuple[list[Rated], list[CommitRow]]:
    """The quotes about the line of code that a short question is about, and the commits that made it say so."""
    snapshot = inquiry.snapshot
    line = line_about(snapshot.tree, found.question, found.topic.shares)
    if line is None:
        return [], []
    file, span = line.file, (line.number, line.number)
    credits = trace_lines(snapshot.history, file.path, file.content, span, ignored=snapshot.ignored).commits
    giver = giver_of_value(credits, line.text)
    rated = reasons_for_lines(inquiry, file, span, credits)
    rows = [
        inquiry.explainer.row(each.commit, rated) for each in sorted(credits, key=lambda each: each != giver)[:_AUTHORS]
    ]
    for row in rows:
        row["excerpt"] = row["reason"]
        row["wrote"] = {"file": file.path, "line": line.number, "text": line.text}
    return rated, rows


def _own_commits(inquiry: Inquiry, oids: Sequence[str], records: Sequence[DecisionRow]) -> set[str]:
    """The commits that added one of the records shown, or changed it and no code. They say nothing more than it."""
    names, history = {name_of(row["file"]) for row in records if row["file"]}, inquiry.history
    changes = history.changes_of([seq for oid in oids if (seq := history.number(oid)) is not None]) if names else []
    with_code = {change.commit for change in changes if not is_document(change.path)}
    own = (change for change in changes if name_of(change.path) in names)
    return {change.commit.oid for change in own if change.act == Act.ADDED or change.commit not in with_code}
