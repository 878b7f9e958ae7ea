"""Builds a record's `Standing` from its text, its ruling and its scope."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy.decisions.acceptance import signed_by, withdrawal_reason
from gitwhy.decisions.authority import Ruling, accepted_text
from gitwhy.decisions.scope import Scope
from gitwhy.decisions.standing import Acceptance, Authority, Currency, EventSummary, Standing
from gitwhy.events.event import Event, RecordState, Verb
from gitwhy.records.document import Document, Mentions, Record, RecordReference, Text
from gitwhy.records.naming import name_of_record, number_of

_LEADING_NUMBERING = re.compile(r"(?i)^(?:adr)?[\W\d_]*")


class ScopeSource(NamedTuple):
    """What a record's scope is worked out from."""

    declared: tuple[str, ...] = ()
    mentions: Mentions = Mentions()
    named: tuple[str, ...] = ()
    """The files that a confirm found named in its text."""


class Relations(NamedTuple):
    """The other records that one points at, by their paths today."""

    supersedes: tuple[str, ...] = ()
    successors: tuple[str, ...] = ()
    opposes: tuple[tuple[str, str], ...] = ()


def title_of(path: str, document: Document) -> str:
    """A record's title, or its file's name in words. A leading number is dropped only if it is the record's own."""
    title = re.sub(rf"^0*{number_of(path)} +(?=\S)", "", document.title)
    name = name_of_record(path)
    return title or re.sub(r"[-_]+", " ", _LEADING_NUMBERING.sub("", name)).capitalize() or name


def binding_text(record: Record, ruling: Ruling) -> Text | None:
    """The text whose scope and claims count. None if that is a confirmed text which is no longer available."""
    if ruling.authority is Authority.ACCEPTED:
        return accepted_text(record, ruling)
    return record.settled


def confirmed_state(record: Record, ruling: Ruling) -> RecordState | None:
    """Returns the record as its confirm stored it, if the text has changed since. Answers then quote that."""
    if ruling.winner is None or binding_text(record, ruling):
        return None
    return ruling.winner.record


def shown_text(record: Record, ruling: Ruling) -> Text:
    """The text that a row is about. An uncommitted edit is shown only for a candidate, or where a command made it."""
    if ruling.authority is Authority.CANDIDATE:
        return record.latest
    if ruling.authority is Authority.ACCEPTED and (binding := binding_text(record, ruling)):
        return binding
    subject = ruling.winner.record if ruling.winner else None
    if subject and subject.status != record.settled.document.status:
        return record.latest
    return record.settled


def scope_source(record: Record, ruling: Ruling) -> ScopeSource:
    """The binding text's patterns and mentions, with the files that the confirm of that very text named."""
    binding = binding_text(record, ruling)
    subject = ruling.winner.record if ruling.winner and ruling.winner.verb is Verb.CONFIRM else None
    if binding is None:
        return ScopeSource(subject.scope, Mentions(), subject.named) if subject else ScopeSource()
    named = subject.named if subject and subject.blob == binding.blob else ()
    return ScopeSource(binding.document.scope, binding.document.mentions, named)


def relations_of(
    record: Record, ruling: Ruling, linked: Callable[[RecordReference], str | None], today: Callable[[str, str], str]
) -> Relations:
    """Resolves a record's links. `linked` gives the record that a reference means, and `today` a path's new name."""

    def resolved(references: Iterable[RecordReference]) -> list[str]:
        return list(dict.fromkeys(path for path in map(linked, references) if path and path != record.path))

    binding, subject, winner = binding_text(record, ruling), confirmed_state(record, ruling), ruling.winner
    says = binding.document if binding else Document()
    supersedes = resolved(says.supersedes)
    if subject and winner:
        supersedes = [today(path, winner.commit) for path in subject.supersedes]
    successors = []
    if ruling.authority is Authority.WITHDRAWN:
        recorded = [today(winner.successor, winner.commit)] if winner and winner.successor else []
        successors = [*recorded, *resolved(shown_text(record, ruling).document.superseded_by)]
    opposes = [(path, each.quote) for each in says.conflicts_with for path in resolved([each])]
    return Relations(tuple(supersedes), tuple(successors), tuple(opposes))


def standing_of(
    record: Record,
    ruling: Ruling,
    acceptances: Sequence[Acceptance],
    scope: Scope,
    relations: Relations,
    ids: Mapping[str, str],
) -> Standing:
    """Where a record stands before any other supersedes it. `ids` holds every record's id by its path."""
    shown, subject, binding = shown_text(record, ruling), confirmed_state(record, ruling), binding_text(record, ruling)
    quoted = subject or shown.document
    says = binding.document if binding else Document()
    return Standing(
        id=record.id,
        path=record.path,
        title=subject.title if subject and subject.title else title_of(record.path, shown.document),
        status=shown.document.status,
        authority=ruling.authority,
        withdrawn_as=ruling.withdrawn_as,
        acceptance=acceptances[0] if acceptances else None,
        blob=shown.blob,
        decision=quoted.decision,
        rationale=quoted.rationale,
        scope=scope,
        uncommitted=record.working is not None,
        text_changed=subject is not None,
        supersedes=tuple(path for path in relations.supersedes if path in ids and path != record.path),
        superseded_by=next((ids[path] for path in relations.successors if path in ids), None),
        successors=relations.successors,
        applying=tuple(placed.event.id for placed in ruling.applying),
        contested=_contest(ruling),
        opposes=relations.opposes,
        chosen=says.chosen,
        ruled_out=says.ruled_out,
        mined_from=record.latest.document.mined_from,
        checks=says.checks,
        former_acceptances=tuple(acceptances[1:]),
        withdrawal_reason=withdrawal_reason(ruling),
        signed_by=signed_by(ruling, subject.blob if subject else shown.blob),
        approvals_required=ruling.required,
        pending=tuple(summary_of(placed.event)._replace(by=placed.signers[0]) for placed in ruling.pending),
    )


def summary_of(event: Event) -> EventSummary:
    """What is shown of an event that doesn't decide."""
    return EventSummary(event.id, event.verb.value, event.name, event.at)


def superseded(standing: Standing, successor: Standing) -> Standing:
    """A record's standing once another that was in force has replaced it."""
    return standing._replace(
        authority=Authority.WITHDRAWN,
        withdrawn_as=standing.withdrawn_as or Currency.SUPERSEDED,
        superseded_by=standing.superseded_by or successor.id,
        local_only=standing.local_only if standing.withdrawn_as else successor.local_only,
    )


def _contest(ruling: Ruling) -> str:
    if not (ruling.overruled and ruling.winner):
        return ""
    return (
        f"{ruling.overruled.name} confirmed it on {ruling.overruled.at[:10]} and {ruling.winner.name} withdrew it on "
        f"{ruling.winner.at[:10]}, neither knowing of the other; the withdrawal holds"
    )
