"""Fills the page's template."""

import base64
import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby

import jinja2

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.sections.records_found import heir_of
from gitwhy.answers.states import AUTHORITY_NAMES
from gitwhy.answers.verification import verification_notes
from gitwhy.context.opening import problems_of
from gitwhy.context.snapshot import Snapshot, snapshot_at
from gitwhy.git.forges import forge_of
from gitwhy.git.repository import Repository
from gitwhy.ledger import mining
from gitwhy.records.naming import home_of, number_of
from gitwhy.report.addresses import record_address, view_address
from gitwhy.report.contents import ShownRecord, shown_records
from gitwhy.report.files import file_data, scope_rules
from gitwhy.report.images import Images
from gitwhy.report.relations import conflict_notices, relations
from gitwhy.report.search_index import search_index
from gitwhy.text.inert import inert
from gitwhy.text.words import count

_STYLES = ("page.css", "text.css", "files.css")
# They are joined into one script, in which each may use what the earlier ones define.
_SCRIPTS = (
    "data.js",
    "address.js",
    "dom.js",
    "terms.js",
    "ranking.js",
    "paths.js",
    "search.js",
    "results.js",
    "treemap.js",
    "files.js",
    "viewer.js",
    "record.js",
    "main.js",
)
# A record that is not committed sorts after every date.
_UNCOMMITTED_DATE = "9999"


def render(repo: Repository, at: str | None, *, untracked: bool = False) -> str:
    """Returns the whole page for a revision, as HTML. Pages get shared, so untracked drafts are left out by default."""
    snapshot = Snapshot(repo, untracked=untracked) if at is None else snapshot_at(repo, at)
    inquiry = Inquiry(snapshot)
    images = Images(snapshot)
    records = shown_records(inquiry, images)
    health = health_answer(inquiry)
    newest_first = sorted(records, key=lambda record: record.added or _UNCOMMITTED_DATE)[::-1]
    forge = forge_of(snapshot.repo.remotes)
    files_url = forge.files_url(snapshot.tip) if forge and snapshot.tip else None
    script = "\n".join(map(_asset, _SCRIPTS))
    return _template().render(
        name=os.path.basename(snapshot.repo.root or snapshot.repo.git_dir),
        commit=snapshot.tip,
        forge=forge,
        files_url=files_url,
        health=health,
        records=records,
        by_id={record.standing.id: record for record in records},
        homes=[(home, list(group)) for home, group in groupby(records, lambda record: home_of(record.standing.path))],
        years=[(year, list(group)) for year, group in groupby(newest_first, lambda record: record.added[:4])],
        counts=_counts(records),
        relations=relations(records, snapshot.catalog),
        conflicts=conflict_notices(records, health["conflicts"]),
        linked_images=list(images.linked()),
        mined=inquiry.mined_rows(mining.open_everywhere(inquiry.ledger)),
        data={
            "records": [_record_data(record, inquiry) for record in records],
            "files": file_data(inquiry, {record.standing.path: position for position, record in enumerate(records)}),
            "files_url": files_url,
        },
        search_index=search_index(snapshot, [record.standing for record in records]),
        warnings=[problem.message for problem in problems_of(repo)],
        style="\n".join(map(_asset, _STYLES)),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _template() -> jinja2.Template:
    """Returns the template. Every value in it is escaped, and its policy lets nothing load or run but our script."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset), autoescape=True, trim_blocks=True, lstrip_blocks=True,
        undefined=jinja2.StrictUndefined, finalize=lambda value: inert(value) if type(value) is str else value,
    )  # fmt: skip
    environment.globals |= {"record_address": record_address, "view_address": view_address, "count": count}
    environment.globals["verification_notes"] = verification_notes
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")


def _counts(records: Sequence[ShownRecord]) -> dict[str, dict[str, int]]:
    """Returns how many records have each state, under the name of each authority."""
    return {
        name: dict(Counter(record.states[1] for record in records if record.states[0] == name).most_common())
        for name in AUTHORITY_NAMES.values()
    }


def _record_data(record: ShownRecord, inquiry: Inquiry) -> dict[str, object]:
    """Returns what the script needs of a record besides its text, which it reads from the page."""
    standing, heir = record.standing, heir_of(inquiry.ledger, record.standing)
    return {
        "id": inert(standing.id),
        "path": inert(standing.path),
        "number": number_of(standing.path),
        "label": record.label,
        "title": inert(record.title),
        "decision": inert(standing.decision),
        "scope": list(map(inert, standing.scope.entries)),
        "rules": scope_rules(standing.scope, inquiry.snapshot.tree),
        "heir": heir and inert(heir.id),
        "states": record.states,
    }


def _asset(name: str) -> str:
    return files("gitwhy.report").joinpath("assets", name).read_text("utf-8")
