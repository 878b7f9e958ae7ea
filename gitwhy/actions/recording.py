"""Confirming, deprecating, superseding and dismissing. Every id is checked before anything changes."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from gitwhy.actions.applying import Edit, apply, current_content, editing
from gitwhy.actions.authoring import patterns_from, written_out
from gitwhy.answers.evidence import event_ref
from gitwhy.answers.names import candidate_named, record_named
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import DecisionRow, EvidenceRef
from gitwhy.decisions.assessment import ScopeSource, title_of
from gitwhy.decisions.authority import heads
from gitwhy.decisions.currency import digest_of
from gitwhy.decisions.identity import past_of
from gitwhy.decisions.model import Authority, Standing
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Event, Subject, Verb
from gitwhy.git.people import identity
from gitwhy.ledger import mining
from gitwhy.ledger.assessing import Assessor
from gitwhy.ledger.baseline import Baselines
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.ledger.view import Project, open_project
from gitwhy.records.document import Document, Status
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.parse import parse_document

_LEAVES = {
    Verb.CONFIRM: Status.ACCEPTED,
    Verb.DEPRECATE: Status.DEPRECATED,
    Verb.SUPERSEDE: Status.SUPERSEDED,
    Verb.DISMISS: Status.REJECTED,
}


class Request(NamedTuple):
    verb: Verb
    ids: Sequence[str]
    message: str = ""
    edit: bool = True
    scope: Sequence[str] = ()
    successor: str | None = None
    unstated: bool = False
    """Also take every committed candidate that states no status."""


class Outcome(TypedDict):
    decisions: list[DecisionRow]
    dismissed: list[str]
    events: list[EvidenceRef]
    edited: list[str]
    unshared_events: int
    warnings: NotRequired[list[str]]


def record(request: Request) -> Outcome:
    if request.scope and not request.edit:
        raise GitWhyError("--scope is written into the file, so it can't go with --no-edit", "drop one of the two")
    planner = open_project(lambda project: _Planner(project, request), timeout=None)
    summary = f"{request.verb.capitalize()} {', '.join(planner.names[:5])}{' and more' if planner.names[5:] else ''}"
    stored = apply(planner.repo, planner.edits, planner.events, summary)

    def outcome(project: Project) -> Outcome:
        ledger = Ledger(project.view())
        standings = [standing for event in stored if event.record and (standing := ledger.at(event.record.path))]
        result: Outcome = {
            "decisions": Rows(ledger).decisions(standings),
            "dismissed": [event.candidate for event in stored if not event.record],
            "events": [event_ref(event.id) for event in stored],
            "edited": [edit.path for edit in planner.edits if edit.after != edit.before],
            "unshared_events": ledger.pages.unshared,
        }
        replaced = [
            each for each in standings if request.verb is Verb.CONFIRM and each.authority is Authority.WITHDRAWN
        ]
        if replaced:
            result["warnings"] = [
                f"{each.id} stays withdrawn for as long as {each.superseded_by} says that it supersedes it"
                for each in replaced
            ]
        return result

    return open_project(outcome, timeout=None)


class _Planner:
    """Works out every edit and event, and changes nothing."""

    def __init__(self, project: Project, request: Request) -> None:
        self.repo = project.repo
        self.edits: list[Edit] = []
        self.events: list[Event] = []
        self._request = request
        self._view = view = project.view()
        self._ledger = Ledger(view)
        self._assessor = Assessor(view)
        self._scope = patterns_from(view, request.scope)
        subjects = self._subjects()
        self.names = [subject.id for subject in subjects]
        self._successor = self._checked_successor(subjects)
        person, now = identity(self.repo)
        self._blank = Event(
            request.verb, *person, now, view.tip or "", message=request.message, successor=self._successor or ""
        )
        self._follows = {event.id: event.after for event in project.event_log.events}
        for subject in subjects:
            self.events.append(
                self._for_candidate(subject) if isinstance(subject, Mined) else self._for_record(subject)
            )

    def _subjects(self) -> list[Standing | Mined]:
        request, ledger = self._request, self._ledger
        command = f"decision {request.verb}"
        found = [
            candidate_named(ledger, typed) if typed.startswith("cand_") else record_named(ledger, typed, command)
            for typed in request.ids
        ]
        if request.unstated:
            silent = (
                path
                for path, each in self._view.records.items()
                if not (each.latest.document.states_status or each.latest.document.unreadable)
            )
            found += (each for each in filter(None, map(ledger.at, silent)) if each.authority is Authority.CANDIDATE)
        if not found:
            problem = (
                "every record states a status, or is decided already" if request.unstated else "no record was named"
            )
            raise GitWhyError(problem, f"give ids from `git why decision list`, as in `git why {command} ID`")
        return list({subject.id: subject for subject in found}.values())

    def _checked_successor(self, subjects: Sequence[Standing | Mined]) -> str | None:
        if self._request.successor is None:
            return None
        successor = record_named(self._ledger, self._request.successor, "decision supersede OLD")
        if successor in subjects:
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
            return self._blank._replace(candidate=mined.id, message=self._request.message or mined.title)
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
        edit = written_out(self._view, mined, self._scope, [each.path for each in self.edits if each.before is None])
        self.edits.append(edit)
        document = parse_document(edit.path, edit.after, self._view.settings)
        return self._blank._replace(candidate=mined.id, record=self._subject(edit.path, document, "", "", None))

    def _for_record(self, standing: Standing) -> Event:
        if self._request.verb is Verb.DISMISS and standing.authority is Authority.ACCEPTED:
            raise GitWhyError(
                f"{standing.id} is accepted, and only a candidate can be dismissed",
                f"withdraw it with `git why decision deprecate {standing.id}`",
            )
        held = self._view.records[standing.path]
        blob, document = held.latest
        if document.unreadable:
            raise GitWhyError(f"{standing.path}: {document.problems[0]}", "mend the file first")
        if self._request.edit:
            settings = self._view.settings
            before = current_content(self._view.require_worktree(), standing.path)
            with editing(standing.path, "change it by hand, or record the status without editing, with --no-edit"):
                after = with_status(standing.path, before, _LEAVES[self._request.verb], settings, self._successor)
                after = with_scope(standing.path, after, self._scope, settings)
            self.edits.append(Edit(standing.path, before, after))
            document = parse_document(standing.path, after, settings)
        own = set(standing.events)
        known = [
            e
            for e in self._view.project.event_log.events
            if e.id in own or (e.record and e.record.path == standing.path)
        ]
        subject = self._subject(standing.path, document, blob, held.committed.blob if held.committed else "", standing)
        return self._blank._replace(
            after=tuple(sorted(event.id for event in heads(known, self._follows))), record=subject
        )

    def _subject(self, path: str, document: Document, blob: str, base: str, standing: Standing | None) -> Subject:
        subject = Subject(path, title_of(path, document), blob, document.status.value, document.scope, base=base)
        subject = subject._replace(past=tuple(past_of(self._assessor.versions, path, document.status)))
        if self._request.verb is not Verb.CONFIRM:
            return subject
        tip = self._view.tip
        cited = standing.scope.cited if standing else ()
        source = ScopeSource(document.scope, document.mentions)
        scope, named, _ = self._assessor.scope(path, source, cited, standing.acceptance if standing else None, ())
        replaced = (self._view.catalog.linked(path, reference) for reference in document.supersedes)
        return subject._replace(
            named=tuple(named),
            decision=document.decision,
            rationale=document.rationale,
            supersedes=tuple(filter(None, replaced)),
            digest=digest_of(Baselines(self._view).files_at(path, scope, tip)) if tip else "",
        )
