"""A file's bytes to a `Document`, in two steps: what tells whether it is a record, and then the rest."""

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
from gitwhy.text.globs import check_patterns
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import shorten

_TITLE_CHARACTERS = 300
_MOST_FIELD_PROBLEMS = 5
_MOST_CANDIDATES = 20
_CANDIDATE_ID = pattern(r"cand_(?<!\wcand_)[0-9a-f]{12}\b")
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
    """Returns a file's outline. No content stands for a file past the limit, which was never loaded."""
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
        return _with_body(outline, *_read_head(outline, settings))
    except UnreadableError as error:
        return _unreadable(error)


def parse_header(path: str, content: bytes | None, settings: Settings) -> Header:
    """Returns those three fields of `parse_document`, without reading the prose."""
    try:
        head, _ = _read_head(outline_of(path, content), settings)
    except UnreadableError:
        return Header(unreadable=True)
    return Header(head.title, head.status)


def parse_if_record(path: str, content: bytes | None, likelihood: Likelihood, settings: Settings) -> Document | None:
    """Returns `parse_document` if `is_record` holds for it, else None. The prose of a non-record is never read."""
    try:
        outline = outline_of(path, content)
        head, reading = _read_head(outline, settings)
    except UnreadableError as error:
        document = _unreadable(error)
        return document if is_record(path, likelihood, document) else None
    return _with_body(outline, head, reading) if is_record(path, likelihood, head) else None


def _unreadable(error: UnreadableError) -> Document:
    return Document(problems=(f"not read: {error}",), unreadable=True)


def _read_head(outline: Outline, settings: Settings) -> tuple[Document, StatusReading]:
    """Returns a document with the fields that `is_record` needs, and the scope. Every limit is checked by now."""
    scope = declared_scope(outline)
    check_patterns(scope)
    reading = read_status(outline, vocabulary(settings.statuses))
    status = reading.status
    # Half of a broken front matter could bind what the other half excludes, or sit beside a status that says no.
    if status is Status.ACCEPTED and any(field.broken for field in outline.front.fields):
        status = Status.NONE
    roles = {section.role for section in outline.sections}
    head = Document(
        heading=outline.heading,
        title=_without_numbering(outline.heading),
        status=status,
        states_status=bool(reading.findings),
        has_decision=SectionRole.DECISION in roles or {SectionRole.CONTEXT, SectionRole.OPTIONS} <= roles,
        has_context=bool(roles & {SectionRole.CONTEXT, SectionRole.CONSEQUENCES, SectionRole.RATIONALE}),
        scope=tuple(scope),
        problems=_problems(outline, reading),
        status_problem=reading.problem,
        is_stub=is_stub(outline.source[outline.front.stop :]),
    )
    return head, reading


def _with_body(outline: Outline, head: Document, reading: StatusReading) -> Document:
    decision = decision_of(outline)
    chosen, ruled_out = stances(outline, head.title)
    statements = relations.statements(outline)
    return head._replace(
        decision=decision,
        rationale=rationale_of(outline, decision),
        mentions=mentions(outline),
        supersedes=supersedes(outline),
        may_supersede=may_supersede(statements),
        recalls_acceptance=reading.recalls_acceptance,
        is_unfilled=is_unfilled(outline),
        superseded_by=_successors(reading, statements) if head.status.withdraws else (),
        conflicts_with=relations.conflicts_with(outline, statements),
        links=relations.document_links(outline),
        checks=checks_in(outline),
        chosen=chosen,
        ruled_out=ruled_out,
        mined_from=tuple(_CANDIDATE_ID.findall("\n".join(outline.source))[:_MOST_CANDIDATES]),
    )


def _without_numbering(heading: str) -> str:
    numbering = _NUMBERING.match(heading)
    title = heading[numbering.end() :] if numbering else heading
    return shorten(title or heading, _TITLE_CHARACTERS)


def _successors(reading: StatusReading, statements: list[relations.RelatingSentence]) -> tuple[RecordReference, ...]:
    in_status = [each for claim in reading.claims if claim.status.withdraws for each in references_in(claim.rest)]
    return tuple(dict.fromkeys([*in_status, *relations.successors(statements)]))


def _problems(outline: Outline, reading: StatusReading) -> tuple[str, ...]:
    problems = list(outline.front.problems[:_MOST_FIELD_PROBLEMS])
    if reading.problem:
        problems.append(reading.problem)
    if not (outline.heading or reading.findings or outline.sections[1:]):
        problems.append("no title, status or section was found in it")
    return tuple(problems)
