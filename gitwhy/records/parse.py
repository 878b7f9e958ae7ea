"""Parses a file's bytes into a `Document`."""

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records import relations
from gitwhy.records.checks import checks_in
from gitwhy.records.discovery import Likelihood, is_record
from gitwhy.records.document import Document, Header, RecordReference, Status
from gitwhy.records.excerpts import decision_of, is_unfilled, rationale_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.lookalikes import is_stub
from gitwhy.records.markup import syntax_of
from gitwhy.records.outline import Outline
from gitwhy.records.paths import declared_scope, mentions
from gitwhy.records.references import references_in
from gitwhy.records.stances import stances
from gitwhy.records.status.reading import StatusReading, read_status
from gitwhy.records.status.words import vocabulary
from gitwhy.records.supersedes import may_supersede, supersedes
from gitwhy.settings import Settings
from gitwhy.text.decoding import decode, is_binary
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import shorten

_TITLE_CHARACTERS = 300
_MOST_FIELD_PROBLEMS = 5
_MOST_CANDIDATES = 20
_CANDIDATE_ID = pattern(r"\bcand_[0-9a-f]{12}\b")
_NUMBERING = verbose(r"""
    [\[\\]?
    (?: (?:[A-Z]{2,8}-){0,2} (?i: adr | madr | decision(?:[ ]record)? | architectur\w+[ ]decision[ ]record )
        (?: [-_ #:]* (?:[A-Za-z]+-)? \d+ (?:\.\d+)? [a-z]? \b       # ADR-007, Decision 3.1, ODH-ADR-ops-2
          | x                                                       # ADRx
          | (?= [ ]?[:–—-][ ] ) )                                   # ADR: Use X
      | [A-Z]{2,8} (?:-\d{2,}|0\d+) (?= \] | [ ]?: | [ ][-–—] )     # ARCH-012: Use X
      | \d{4}-\d\d-\d\d
      | 0\d+
      | \d+ (?= [.:)\]]\s | \s[-–—] | \.[A-Z] ) )                   # 7. Use X, but not "3 ways" or "2.0 release"
    [\]).:]* \s* (?: [-–—:|] \s* )?
""")


def outline_of(path: str, content: bytes | None) -> Outline:
    """Returns a file's outline. `content` is None for a file that was too large to load."""
    if content is None or len(content) > limits.DOCUMENT_BYTES:
        raise UnreadableError(limits.too_large(limits.DOCUMENT_BYTES))
    text = decode(content)
    if is_binary(text):
        raise UnreadableError("it is not text")
    return Outline(text, syntax_of(path))


def parse_document(path: str, content: bytes | None, settings: Settings) -> Document:
    """Returns all that a file says. One that can't be read gives an `unreadable` document with the reason."""
    try:
        outline = outline_of(path, content)
        scope = declared_scope(outline)
        reading = read_status(outline, vocabulary(settings.statuses))
    except UnreadableError as error:
        return Document(problems=(f"not read: {error}",), unreadable=True)
    title, status, decision = _without_numbering(outline.heading), _status(outline, reading), decision_of(outline)
    roles = {section.role for section in outline.sections}
    chosen, ruled_out = stances(outline, title)
    return Document(
        heading=outline.heading,
        title=title,
        status=status,
        states_status=bool(reading.statements),
        has_decision=SectionRole.DECISION in roles or {SectionRole.CONTEXT, SectionRole.OPTIONS} <= roles,
        has_context=bool(roles & {SectionRole.CONTEXT, SectionRole.CONSEQUENCES, SectionRole.RATIONALE}),
        decision=decision,
        rationale=rationale_of(outline, decision),
        scope=tuple(scope),
        mentions=mentions(outline),
        supersedes=supersedes(outline),
        may_supersede=may_supersede(outline),
        recalls_acceptance=reading.recalls_acceptance,
        is_stub=is_stub(outline.source[outline.front.stop :]),
        is_unfilled=is_unfilled(outline),
        superseded_by=_successors(outline, reading) if status.withdraws else (),
        conflicts_with=relations.conflicts_with(outline),
        links=relations.document_links(outline),
        chosen=chosen,
        ruled_out=ruled_out,
        mined_from=tuple(_CANDIDATE_ID.findall("\n".join(outline.source))[:_MOST_CANDIDATES]),
        checks=checks_in(outline),
        problems=_problems(outline, reading),
        status_problem=reading.problem,
    )


def parse_header(path: str, content: bytes | None, settings: Settings) -> Header:
    """Returns the title and status that `parse_document` would give, in a fraction of the time."""
    try:
        outline = outline_of(path, content)
        declared_scope(outline)  # A scope that is past a limit makes the whole record unreadable.
        reading = read_status(outline, vocabulary(settings.statuses))
    except UnreadableError:
        return Header(unreadable=True)
    return Header(_without_numbering(outline.heading), _status(outline, reading))


def parse_if_record(path: str, content: bytes | None, likelihood: Likelihood, settings: Settings) -> Document | None:
    """Returns the parsed file if it is a record, and otherwise None."""
    document = parse_document(path, content, settings)
    return document if is_record(path, likelihood, document) else None


def _status(outline: Outline, reading: StatusReading) -> Status:
    # A broken field could have narrowed the scope or stated another status, so such a record is never accepted.
    is_broken = any(field.broken for field in outline.front.fields)
    return Status.NONE if reading.status is Status.ACCEPTED and is_broken else reading.status


def _without_numbering(heading: str) -> str:
    numbering = _NUMBERING.match(heading)
    title = heading[numbering.end() :] if numbering else heading
    return shorten(title or heading, _TITLE_CHARACTERS)


def _successors(outline: Outline, reading: StatusReading) -> tuple[RecordReference, ...]:
    in_status = [each for claim in reading.claims if claim.status.withdraws for each in references_in(claim.rest)]
    return tuple(dict.fromkeys([*in_status, *relations.successors(outline)]))


def _problems(outline: Outline, reading: StatusReading) -> tuple[str, ...]:
    problems = list(outline.front.problems[:_MOST_FIELD_PROBLEMS])
    if reading.problem:
        problems.append(reading.problem)
    if not (outline.heading or reading.statements or outline.sections[1:]):
        problems.append("no title, status or section was found in it")
    return tuple(problems)
