"""Standings, commits and events as rows of JSON."""

from collections.abc import Iterable
from typing import TypeVar

from gitwhy import limits
from gitwhy.answers.evidence import commit_ref, event_ref, file_ref
from gitwhy.answers.types import CommitRow, DecisionRow, EvidenceRef
from gitwhy.decisions.currency import currency_of, review_reason
from gitwhy.decisions.model import Acceptance, Authority, Standing
from gitwhy.git import log
from gitwhy.git.people import Person, canonical
from gitwhy.history.message import Message, parse_message, reason_of
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.drift import Gauge
from gitwhy.ledger.mining import Mined

T = TypeVar("T")


class Rows:
    def __init__(self, ledger: Ledger, full: bool = False) -> None:
        self.ledger = ledger
        self.view = ledger.view
        self.gauge = Gauge(ledger.view)
        self.full = full
        self._people: dict[Person, Person] = {}
        self._messages: dict[str, tuple[log.LogEntry, Message]] = {}

    def capped(self, items: Iterable[T], cap: int) -> list[T]:
        return list(items)[: None if self.full else cap]

    def people(self, people: Iterable[Person]) -> dict[Person, Person]:
        """Through `.mailmap`. It is applied last, so that nothing cached depends on it."""
        self._people |= canonical(self.view.repo, (person for person in people if person not in self._people))
        return self._people

    def decisions(self, standings: Iterable[Standing]) -> list[DecisionRow]:
        listed = list(standings)
        self.gauge.measure(listed)
        self.people(person for standing in listed if (person := _acceptor(standing.acceptance)))
        return [self.decision(standing) for standing in listed]

    def decision(self, standing: Standing) -> DecisionRow:
        drift = self.gauge.drift(standing)
        row: DecisionRow = {
            "id": standing.id,
            "title": standing.title,
            "file": standing.path,
            "status": standing.status.value,
            "authority": standing.authority.value,
            "decision": standing.decision,
            "rationale": standing.rationale,
            "scope": standing.scope.entries,
            "provenance": "adr",
            "evidence_refs": [file_ref("adr", standing.path, standing.blob), *_acceptance_refs(standing.acceptance)],
        }
        if currency := currency_of(standing, drift):
            row["currency"] = currency.value
        else:
            row["review_state"] = "open"
            row["confidence"] = standing.confidence
        if acceptance := standing.acceptance:
            person = (written := _acceptor(acceptance)) and self.people([written])[written]
            row["acceptance"] = {
                "via": "confirm" if acceptance.event else "commit",
                "by": person.name if person else None,
                "email": person.email if person else None,
                "at": acceptance.at,
                "commit": acceptance.commit,
            }
        if standing.governs:
            # Rounded down, so that it never shows 0.5 beside `active`.
            row["staleness"] = None if drift.staleness is None else int(drift.staleness * 1e4 + 1e-9) / 1e4
        if standing.authority is Authority.ACCEPTED and (reason := review_reason(standing, drift)):
            row["review_reason"] = reason
        if standing.superseded_by:
            row["superseded_by"] = standing.superseded_by
        if standing.uncommitted:
            row["uncommitted"] = True
        if standing.unshared:
            row["unshared"] = True
        return row

    def mined(self, mined: Mined) -> DecisionRow:
        ref = (
            commit_ref(mined.commit) if mined.commit else file_ref("comment", mined.file or "", mined.blob, mined.lines)
        )
        return {
            "id": mined.id,
            "title": mined.title,
            "file": None,
            "status": "none",
            "authority": "candidate",
            "review_state": "open",
            "confidence": mined.confidence,
            "decision": mined.decision,
            "rationale": mined.rationale,
            "scope": self.capped(mined.files, 10),
            "provenance": ref["kind"],
            "evidence_refs": [ref],
        }

    def messages(self, oids: Iterable[str]) -> dict[str, tuple[log.LogEntry, Message]]:
        for oid, entry in log.messages(self.view.repo, (oid for oid in oids if oid not in self._messages)).items():
            self._messages[oid] = entry, parse_message(entry.message)
            if self._messages[oid][1].oversize:
                self.view.warn(
                    [f"the message of commit {oid[:12]} was not read: {limits.too_large(limits.MESSAGE_BYTES)}"]
                )
        return self._messages

    def commits(self, oids: Iterable[str], *, explained: bool = True) -> list[CommitRow]:
        """Without `explained` the rows give no reason: those commits were judged to have none worth quoting."""
        wanted = list(oids)
        messages = self.messages(wanted)
        people = self.people(Person(messages[oid][0].author, messages[oid][0].email) for oid in wanted)
        return [
            {
                "commit": entry.oid,
                "subject": message.subject,
                "author": people[Person(entry.author, entry.email)].name,
                "date": entry.date,
                "reason": reason_of(message) if explained else "",
                "provenance": "commit",
                "evidence_refs": [commit_ref(entry.oid)],
            }
            for entry, message in map(messages.__getitem__, wanted)
        ]


def _acceptor(acceptance: Acceptance | None) -> Person | None:
    return Person(acceptance.name, acceptance.email or "") if acceptance and acceptance.name is not None else None


def _acceptance_refs(acceptance: Acceptance | None) -> list[EvidenceRef]:
    if acceptance and acceptance.event:
        return [event_ref(acceptance.event)]
    return [commit_ref(acceptance.commit)] if acceptance and acceptance.commit else []
