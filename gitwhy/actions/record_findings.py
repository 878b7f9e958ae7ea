"""What `doctor` finds in the records themselves."""

import posixpath
import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.discovery import Discovery
from gitwhy.records.document import Document
from gitwhy.records.naming import home_of, is_numbered, name_of_record, number_of
from gitwhy.text.filenames import folder_of
from gitwhy.text.words import count

_FILES_NAMED = 3


class DoctorFinding(NamedTuple):
    """One thing that is wrong, and what to do about it."""

    kind: str
    message: str
    remedy: str = ""
    """If empty, the remedy for its kind is shown."""


def findings_in_records(ledger: Ledger) -> Iterator[DoctorFinding]:
    """Yields what is wrong with the records' scopes and links, and what about them is doubtful."""
    snapshot = ledger.snapshot
    snapshot.tree.prefetch()
    for standing in ledger:
        document = snapshot.records[standing.path].latest.document
        if standing.authority is not Authority.WITHDRAWN:
            yield from _scope(snapshot, standing)
        if standing.authority is Authority.ACCEPTED:
            yield from _prose_supersessions(ledger, standing, document)
        for link in dict.fromkeys(_dead_links(snapshot, standing, document)):
            message = f"{standing.id} points at {link}, which is missing or ambiguous"
            yield DoctorFinding("broken_link", message, f"fix the link in {standing.path}")
    yield from _doubtful(snapshot)


def _scope(snapshot: Snapshot, standing: Standing) -> Iterator[DoctorFinding]:
    scope, tree = standing.scope, snapshot.tree
    moved = f" (its files are now {_first_few(scope.moved)})" if scope.moved else ""
    for rule in scope.rules if scope.link is Link.DECLARED else ():
        if not rule.excludes and not any(map(rule.matches, tree.under([rule.prefix]))):
            message = f'{standing.id}: "{rule.text}" matches no file{moved}'
            yield DoctorFinding("dead_scope", message, f"update the scope in {standing.path}, or deprecate the record")
    if not standing.governs:
        return
    if not any(map(scope.match, tree.under(scope.prefixes))):
        if snapshot.history.changes(scope.prefixes):
            yield DoctorFinding(
                "code_gone", f"{standing.id} governed {_first_few(scope.written)}, and no such file is left"
            )
    elif scope.link is Link.NAMED and scope.rules:
        yield DoctorFinding("undeclared_scope", f"{standing.id} binds {_first_few(scope.written)}")


def _prose_supersessions(ledger: Ledger, standing: Standing, document: Document) -> Iterator[DoctorFinding]:
    quotes = {ledger.snapshot.catalog.linked(standing.path, each): each.quote for each in document.may_supersede}
    counted = {ledger.snapshot.catalog.linked(standing.path, each) for each in document.supersedes}
    for older in ledger.at_each(path for path in quotes if path and path not in {standing.path, *counted}):
        if older.authority is Authority.ACCEPTED:
            message = f'{standing.id} may mean to replace {older.id}: "{quotes[older.path]}"'
            command = shlex.join(["git", "why", "decision", "supersede", older.id, standing.id])
            yield DoctorFinding("prose_supersession", message, f"if it does, run `{command}`")


def _dead_links(snapshot: Snapshot, standing: Standing, document: Document) -> Iterator[str]:
    path = standing.path
    for link in document.links:
        beside = posixpath.normpath(posixpath.join(folder_of(path), link))
        places = (beside.lstrip("/"), link.lstrip("/"))
        if not any(place in snapshot.tree.files or place in snapshot.listed for place in places):
            yield link
    for reference in (*document.supersedes, *document.superseded_by):
        if reference.number == number_of(path) and not reference.target:
            continue
        if snapshot.catalog.linked(path, reference) is None and "://" not in reference.target:
            yield reference.target or f"ADR {reference.number}"


def _doubtful(snapshot: Snapshot) -> Iterator[DoctorFinding]:
    files = snapshot.working or snapshot.committed
    discovery = Discovery(files.settings, files.folders)
    by_home: dict[str, dict[str, Document]] = defaultdict(dict)
    for path, record in snapshot.records.items():
        if not record.latest.document.unreadable and path not in files.settings.include:
            by_home[home_of(path)][path] = record.latest.document
    largest = max(by_home, key=lambda home: len(by_home[home]), default="")
    for home, documents in sorted(by_home.items()):
        shapeless = [path for path, each in documents.items() if not (each.has_decision or each.states_status)]
        held = f"{home or '.'}/ gives {count(len(documents), 'record')}"
        if len(shapeless) == len(documents) > 1:
            yield DoctorFinding("doubtful_folder", f"{held}, and none has a status or a decision")
        elif home != largest and not discovery.is_record_folder(home):
            yield DoctorFinding("doubtful_folder", f"{held}, though the records are kept in {largest or '.'}/")
        else:
            has_series = any(is_numbered(name_of_record(path)) for path in documents)
            for path, document in documents.items():
                if path in shapeless:
                    yield DoctorFinding("doubtful_record", f"{path} has neither a status nor a decision")
                elif has_series and not is_numbered(name_of_record(path)) and not document.has_decision:
                    yield DoctorFinding("doubtful_record", f"{path} has no decision, and no number as the others have")


def _first_few(paths: tuple[str, ...]) -> str:
    rest = len(paths) - _FILES_NAMED
    return ", ".join(paths[:_FILES_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")
