"""Fills the page's template."""

import base64
import hashlib
import os
from importlib.resources import files
from itertools import groupby

import jinja2

from gitwhy.answers.health import health_answer
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import DecisionRow
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.versions import Versions
from gitwhy.ledger.view import Project
from gitwhy.report.code_map import code_map
from gitwhy.search.corpus import Corpus
from gitwhy.text.inert import inert


def render(project: Project, at: str | None) -> str:
    rows = Rows(Ledger(project.view(at)))
    view = rows.view
    records = rows.decisions(rows.ledger)
    versions = Versions(view)
    view.history.prepare(view.history.former_names(view.records))
    dated = sorted(((_date(row, versions), row) for row in records), key=lambda pair: pair[0] or "9999", reverse=True)
    pages = Corpus.of(rows.ledger).pages(
        {standing.path: standing.blob for standing in rows.ledger if not standing.text_changed}
    )
    script = _asset("filter.js")
    # Escaping is on for every value, and the page's policy lets nothing load or run but our own script.
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )  # fmt: skip
    return environment.from_string(_asset("page.html")).render(
        name=os.path.basename(view.repo.root or view.repo.git_dir),
        commit=view.tip,
        health=health_answer(rows),
        folders=code_map(rows),
        years=[(year, list(group)) for year, group in groupby(dated, lambda pair: pair[0][:4])],
        records=records,
        pages=pages,
        anchors={row["id"]: f"record-{index}" for index, row in enumerate(records)},
        replaces={
            row["id"]: [older["id"] for older in records if older.get("superseded_by") == row["id"]] for row in records
        },
        warnings=project.all_warnings(),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _date(row: DecisionRow, versions: Versions) -> str:
    """When it was first committed; failing that, accepted."""
    changes = versions.changes(row["file"] or "")
    return (changes[-1].commit.date if changes else row["acceptance"]["at"] or "" if "acceptance" in row else "")[:10]


def _asset(name: str) -> str:
    return files("gitwhy.report").joinpath(name).read_text("utf-8")
