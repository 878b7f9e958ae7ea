"""Fills the page's template."""

import base64
import hashlib
import os
from importlib.resources import files
from itertools import groupby

import jinja2

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.types import DecisionRow
from gitwhy.context.opened import OpenedRepository
from gitwhy.ledger.versions import Versions
from gitwhy.report.code_map import code_map
from gitwhy.search.corpus import Corpus
from gitwhy.text.dates import day_of
from gitwhy.text.inert import inert

# A record that is not committed sorts after every date.
_NOT_YET = "9999"


def render(opened: OpenedRepository, at: str | None) -> str:
    """The whole page for a revision, as HTML."""
    inquiry = Inquiry(opened.snapshot(at))
    snapshot = inquiry.snapshot
    records = inquiry.decision_rows(inquiry.ledger)
    versions = Versions(snapshot)
    snapshot.history.prepare(snapshot.history.former_names(snapshot.records))
    dated = sorted(((_date(row, versions), row) for row in records), key=lambda pair: pair[0] or _NOT_YET, reverse=True)
    pages = Corpus.of(inquiry.ledger).pages(
        {standing.path: standing.blob for standing in inquiry.ledger if not standing.text_changed}
    )
    script = _asset("filter.js")
    # Escaping is on for every value, and the page's policy lets nothing load or run but our own script.
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )  # fmt: skip
    return environment.from_string(_asset("page.html")).render(
        name=os.path.basename(snapshot.repo.root or snapshot.repo.git_dir),
        commit=snapshot.tip,
        health=health_answer(inquiry),
        folders=code_map(inquiry),
        years=[(year, list(group)) for year, group in groupby(dated, lambda pair: pair[0][:4])],
        records=records,
        pages=pages,
        anchors={row["id"]: f"record-{index}" for index, row in enumerate(records)},
        replaces={
            row["id"]: [older["id"] for older in records if older.get("superseded_by") == row["id"]] for row in records
        },
        warnings=opened.warnings(),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _date(row: DecisionRow, versions: Versions) -> str:
    """The day when a record was first committed or, failing that, accepted; empty if it was neither."""
    if changes := versions.changes(row["file"] or ""):
        return day_of(changes[-1].commit.date)
    return day_of(row["acceptance"]["at"] or "") if "acceptance" in row else ""


def _asset(name: str) -> str:
    return files("gitwhy.report").joinpath(name).read_text("utf-8")
