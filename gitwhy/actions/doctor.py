"""`git why doctor`: finds problems in the records, the events and the clone, and gives a remedy for each."""

from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.actions.event_findings import findings_in_events
from gitwhy.actions.hooks import REFRESHING, Hooks
from gitwhy.actions.record_findings import DoctorFinding, findings_in_records
from gitwhy.context.snapshot import Snapshot
from gitwhy.events.store import has_never_fetched
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.text.words import count


class Cause(NamedTuple):
    """A kind of finding, and what to do about all of that kind."""

    title: str
    remedy: str
    is_advice: bool = False
    """Nothing is broken, so it doesn't change the exit status."""


CAUSES = {
    "unreadable_record": Cause("Records that can't be read in full", "fix the file and commit it"),
    "unreadable_status": Cause(
        "Statuses that can't be understood", "state one plain status, or map your word under [statuses] in .gitwhy.toml"
    ),
    "malformed_check": Cause("Checks that can't be run", "fix the check; `git why decision check` tries it"),
    "unreadable_event": Cause("Events that can't be read", "upgrade git why; the event is kept either way"),
    "incomplete_clone": Cause("Events that this clone lacks", "run `git why sync`"),
    "unchecked_signatures": Cause(
        "Signatures that can't be checked", "install OpenSSH, and commit the file that [approvals] signers names"
    ),
    "uncommitted_settings": Cause("Settings that are not committed", "commit .gitwhy.toml", is_advice=True),
    "code_gone": Cause(
        "Accepted records whose code is gone",
        "run `git why decision deprecate ID`, or `git why decision confirm ID --scope PATTERN` if the code moved",
    ),
    "dead_scope": Cause("Scope entries that match no file", "update the record's scope, or deprecate the record"),
    "broken_link": Cause("Links that lead nowhere", "fix the link in the record"),
    "unsynced_notes": Cause("Events that are only in this clone", "run `git why sync`"),
    "notes_not_fetched": Cause("Events that were never fetched", "run `git why sync`"),
    "shallow_clone": Cause("A shallow clone", "run `git fetch --unshallow`"),
    "missing_hook": Cause("A missing hook", "run `git why init`", is_advice=True),
    "local_event": Cause(
        "Your own events that don't count for the team",
        "run each command again without --no-edit and commit the edit, or have an approver run it",
        is_advice=True,
    ),
    "unverified_event": Cause(
        "Events that nothing vouches for, which change no ruling",
        "where one should count, run its command and commit the edit, or have an approver run it",
        is_advice=True,
    ),
    "needs_signing": Cause(
        "Records that need signing, if [approvals] required is set",
        "have the approvers run `git why decision confirm ID...`, then `git why sync`",
        is_advice=True,
    ),
    "prose_supersession": Cause(
        "Prose that looks like a supersession, and withdraws nothing",
        "where it is one, run `git why decision supersede OLD NEW`",
        is_advice=True,
    ),
    "doubtful_folder": Cause(
        "Folders that may hold no records", "list those that hold none under [records] exclude in .gitwhy.toml", True
    ),
    "doubtful_record": Cause(
        "Files that may be no records", "list those that are none under [records] exclude in .gitwhy.toml", True
    ),
    "undeclared_scope": Cause(
        "Records that bind the files their prose names, and declare no scope",
        "review them with `git why decision scope`, and pick the right ones with --apply",
        is_advice=True,
    ),
}


def examine(repo: Repository) -> list[DoctorFinding]:
    """Everything that is wrong in the records, the events and the clone, in the order of `CAUSES`."""
    ledger = Ledger(Snapshot(repo))
    found = [
        *(DoctorFinding(each.kind.value, each.message) for each in ledger.problems),
        *findings_in_records(ledger),
        *findings_in_events(ledger),
        *_sharing(ledger),
        *_clone(repo),
    ]
    return [
        each._replace(remedy=each.remedy or cause.remedy)
        for kind, cause in CAUSES.items()
        for each in found
        if each.kind == kind
    ]


def _sharing(ledger: Ledger) -> Iterator[DoctorFinding]:
    if ledger.unshared:
        yield DoctorFinding("unsynced_notes", f"{count(ledger.unshared, 'event')} not yet shared")
    elif has_never_fetched(ledger.snapshot.repo, ledger.snapshot.events.tips):
        yield DoctorFinding("notes_not_fetched", "this clone has never fetched the notes, so it may lack acceptances")


def _clone(repo: Repository) -> Iterator[DoctorFinding]:
    hooks = Hooks(repo)
    if repo.root and not hooks.are_off and not hooks.is_installed(REFRESHING[0]):
        yield DoctorFinding("missing_hook", "no post-commit hook keeps the indexes warm")
    if repo.shallow:
        yield DoctorFinding("shallow_clone", "this is a shallow clone, so older origins and acceptances are unknown")
