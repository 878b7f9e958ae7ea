"""Confirming, deprecating, superseding and dismissing. Every id is checked before anything changes."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from gitwhy.actions.accepting import mark_superseded, require_filled
from gitwhy.actions.applying import PlannedEdit, apply, current_content, editing, one_at_a_time
from gitwhy.actions.authoring import patterns_from, record_from_candidate
from gitwhy.actions.outcome_warnings import warnings_after
from gitwhy.answers.evidence import event_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.names import candidate_named, record_named
from gitwhy.answers.types import DecisionRow, EvidenceRef
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.assessment import ScopeSource, title_of
from gitwhy.decisions.currency import digest_of
from gitwhy.decisions.identity import past_of
from gitwhy.decisions.ordering import heads
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.decisions.vouching import STATUS_AFTER
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Event, RecordState, Verb
from gitwhy.git.people import identity
from gitwhy.git.repository import Repository
from gitwhy.ledger import mining
from gitwhy.ledger.assessing import Assessor
from gitwhy.ledger.baseline import Baselines
from gitwhy.ledger.ledger import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.records.document import Document
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.parse import parse_document

_NAMED_IN_SUMMARY = 5
_UNSIGNED_FOLLOWED = 20


class RecordingRequest(NamedTuple):
    """One recording command: its verb, the ids as they were typed, and its options."""

    verb: Verb
    ids: Sequence[str]
    message: str = ""
    edit: bool = True
    scope: Sequence[str] = ()
    successor: str | None = None
    unstated: bool = False
    """Also take every committed candidate that states no status."""


class Outcome(TypedDict):
    """What a recording command did, and where its records stand afterwards."""

    decisions: list[DecisionRow]
    dismissed: list[str]
    events: list[EvidenceRef]
    edited: list[str]
    unshared_events: int
    warnings: NotRequired[list[str]]


def record(request: RecordingRequest) -> Outcome:
    """Plans every edit and event, carries them out, and tells the outcome."""
    if request.scope and not request.edit:
        raise GitWhyError("--scope is written into the file, so it can't go with --no-edit", "drop one of the two")
    with one_at_a_time():
        planner = open_repository(lambda repo: _Planner(repo, request), timeout=None)
        more = " and more" if len(planner.names) > _NAMED_IN_SUMMARY else ""
        summary = f"{request.verb.capitalize()} {', '.join(planner.names[:_NAMED_IN_SUMMARY])}{more}"
        stored = apply(planner.repo, planner.edits, planner.events, summary, has_approvers=planner.has_approvers)

    edited = [edit.path for edit in planner.edits if edit.after != edit.before]
    return open_repository(lambda repo: _outcome(Inquiry(Snapshot(repo)), stored, edited), timeout=None)


def _outcome(inquiry: Inquiry, stored: Sequence[Event], edited: list[str]) -> Outcome:
    ledger = inquiry.ledger
    outcome: Outcome = {
        "decisions": inquiry.decision_rows(ledger.at_each(event.record.path for event in stored if event.record)),
        "dismissed": [event.candidate for event in stored if not event.record],
        "events": [event_ref(event.id) for event in stored],
        "edited": edited,
        "unshared_events": ledger.unshared,
    }
    if warnings := list(warnings_after(ledger, stored)):
        outcome["warnings"] = warnings
    return outcome


class _Planner:
    """Works out every edit and event, and changes nothing."""

    def __init__(self, repo: Repository, request: RecordingRequest) -> None:
        self.repo = repo
        self.edits: list[PlannedEdit] = []
        self.events: list[Event] = []
        self._request = request
        self._snapshot = snapshot = Snapshot(repo)
        self.has_approvers = snapshot.names_approvers
        self._ledger = Ledger(snapshot)
        self._assessor = Assessor(snapshot)
        self._scope = patterns_from(snapshot, request.scope)
        decisions = self._decisions_named()
        self.names = [each.id for each in decisions]
        self._successor = self._checked_successor(decisions)
        person, now = identity(self.repo)
        self._shared_fields = Event(
            request.verb, *person, now, snapshot.tip or "", message=request.message, successor=self._successor or ""
        )
        for each in decisions:
            self.events.append(self._for_candidate(each) if isinstance(each, Mined) else self._for_record(each))
        if request.verb is Verb.CONFIRM and request.edit:
            confirmed = [event.record for event in self.events if event.record]
            self.edits += mark_superseded(snapshot.require_worktree(), confirmed, snapshot.settings)

    def _decisions_named(self) -> list[Standing | Mined]:
        request, ledger = self._request, self._ledger
        command = f"decision {request.verb}"
        found = [
            candidate_named(self._snapshot, typed)
            if typed.startswith("cand_")
            else record_named(ledger, typed, command)
            for typed in request.ids
        ]
        if request.unstated:
            silent = (
                path
                for path, each in self._snapshot.records.items()
                if not (each.latest.document.states_status or each.latest.document.unreadable)
                and not each.latest.document.is_unfilled
            )
            found += (each for each in ledger.at_each(silent) if each.authority is Authority.CANDIDATE)
        if not found:
            problem = (
                "every record states a status, or is decided already" if request.unstated else "no record was named"
            )
            raise GitWhyError(problem, f"give ids from `git why decision list`, as in `git why {command} ID`")
        return list({each.id: each for each in found}.values())

    def _checked_successor(self, decisions: Sequence[Standing | Mined]) -> str | None:
        if self._request.successor is None:
            return None
        successor = record_named(self._ledger, self._request.successor, "decision supersede OLD")
        if successor in decisions:
            raise GitWhyError(f"{successor.id} can't supersede itself", "give the old record first, then the new one")
        if successor.authority is not Authority.ACCEPTED:
            raise GitWhyError(
                f"{successor.id} is not accepted, so it can't replace anything",
                f"run `git why decision confirm {successor.id}` first",
            )
        return successor.path

    def _for_candidate(self, mined: Mined) -> Event:
        verb = self._request.verb
        if verb is Verb.DISMISS:
            return self._shared_fields._replace(candidate=mined.id, message=self._request.message or mined.title)
        if verb is not Verb.CONFIRM:
            raise GitWhyError(
                f"{mined.id} was never accepted", f"turn it down with `git why decision dismiss {mined.id}`"
            )
        if not self._request.edit:
            raise GitWhyError(
                "confirming a mined candidate writes a record, so it can't go with --no-edit", "drop --no-edit"
            )
        if not mining.still_open(self._ledger, [mined]):
            raise GitWhyError(
                f"{mined.id} was already dismissed or written out",
                f"`git why {mined.id}` shows it; `git why decision new` starts afresh",
            )
        edit = record_from_candidate(
            self._snapshot, mined, self._scope, [each.path for each in self.edits if each.before is None]
        )
        self.edits.append(edit)
        document = parse_document(edit.path, edit.after, self._snapshot.settings)
        return self._shared_fields._replace(candidate=mined.id, record=self._subject(edit.path, document, "", "", None))

    def _for_record(self, standing: Standing) -> Event:
        if self._request.verb is Verb.DISMISS and standing.authority is Authority.ACCEPTED:
            raise GitWhyError(
                f"{standing.id} is accepted, and only a candidate can be dismissed",
                f"withdraw it with `git why decision deprecate {standing.id}`",
            )
        texts = self._snapshot.records[standing.path]
        blob, document = texts.latest
        if document.unreadable:
            raise GitWhyError(f"{standing.path}: {document.problems[0]}", "fix the file first")
        if self._request.verb is Verb.CONFIRM:
            require_filled(standing, document)
        if self._request.edit:
            settings = self._snapshot.settings
            before = current_content(self._snapshot.require_worktree(), standing.path)
            with editing(standing.path, "change it by hand, or record the status without editing, with --no-edit"):
                after = with_status(standing.path, before, STATUS_AFTER[self._request.verb], settings, self._successor)
                after = with_scope(standing.path, after, self._scope, settings)
            self.edits.append(PlannedEdit(standing.path, before, after))
            document = parse_document(standing.path, after, settings)
        subject = self._subject(
            standing.path, document, blob, texts.committed.blob if texts.committed else "", standing
        )
        return self._shared_fields._replace(after=self._latest_events(standing), record=subject)

    def _latest_events(self, standing: Standing) -> tuple[str, ...]:
        """The events that a new one follows. Those that can decide are named directly, since others may be dropped."""
        events, ids, follows = self._snapshot.events, set(standing.events), self._assessor.follows
        known = [
            each for each in events.log.events if each.id in ids or (each.record and each.record.path == standing.path)
        ]
        deciding = [each for each in known if events.is_own(each) or events.signatures.signers.get(each.id)]
        # Anyone can push any number of the others, and an event's size is limited.
        return tuple(
            sorted({each.id for each in (*heads(deciding, follows), *heads(known, follows)[-_UNSIGNED_FOLLOWED:])})
        )

    def _subject(self, path: str, document: Document, blob: str, base: str, standing: Standing | None) -> RecordState:
        """What an event keeps of the record as the command leaves it. A confirm also keeps what it accepts."""
        subject = RecordState(path, title_of(path, document), blob, document.status.value, document.scope, base=base)
        subject = subject._replace(past=tuple(past_of(self._assessor.versions, path, document.status)))
        if self._request.verb is not Verb.CONFIRM:
            return subject
        tip, baselines = self._snapshot.tip, Baselines(self._snapshot.history, self._snapshot.marks)
        cited = standing.scope.cited if standing else ()
        source = ScopeSource(document.scope, document.mentions)
        scope, named = self._assessor.scope(path, source, cited, standing.acceptance if standing else None)
        replaced = (self._assessor.replaced_by(path, reference) for reference in document.supersedes)
        return subject._replace(
            named=tuple(named),
            decision=document.decision,
            rationale=document.rationale,
            supersedes=tuple(filter(None, replaced)),
            digest=digest_of(baselines.files_at(path, scope, tip)) if tip else "",
        )
