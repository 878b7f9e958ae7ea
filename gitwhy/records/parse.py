"""A file's bytes to a `Document`."""

import re

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records import references
from gitwhy.records.document import Document, Reference, Status
from gitwhy.records.excerpts import decision_of, rationale_of, stances
from gitwhy.records.markup import syntax_of
from gitwhy.records.outline import Outline
from gitwhy.records.paths import declared_scope, mentions
from gitwhy.records.status.reading import read_status
from gitwhy.records.vocabulary import Role, vocabulary
from gitwhy.settings import Settings
from gitwhy.text.decoding import decode
from gitwhy.text.globs import check_patterns
from gitwhy.text.prose import shorten

_NUMBERING = re.compile(
    r"[\[\\]?(?:(?:[A-Z]{2,8}-){0,2}(?i:adr|madr|decision(?: record)?|architectur\w+ decision record)"
    r"(?:[-_ #:]*(?:[A-Za-z]+-)?\d+(?:\.\d+)?[a-z]?\b|x|(?= ?[:–—-] ))"
    r"|[A-Z]{2,8}(?:-\d{2,}|0\d+)(?=\]| ?:| [-–—])|\d{4}-\d\d-\d\d|0\d+"
    r"|\d+(?=[.:)\]]\s|\s[-–—]|\.[A-Z]))[\]).:]*\s*(?:[-–—:|]\s*)?"
)


def outline_of(path: str, content: bytes | None) -> Outline:
    """No content stands for a file past the limit, which was never loaded."""
    if content is None or len(content) > limits.DOCUMENT_BYTES:
        raise UnreadableError(limits.too_large(limits.DOCUMENT_BYTES))
    return Outline(decode(content), syntax_of(path))


def parse_document(path: str, content: bytes | None, settings: Settings) -> Document:
    try:
        return read_document(outline_of(path, content), settings)
    except UnreadableError as error:
        return Document(problems=(f"not read: {error}",), unreadable=True)


def read_document(outline: Outline, settings: Settings) -> Document:
    scope = declared_scope(outline)
    check_patterns(scope)
    reading = read_status(outline, vocabulary(settings.statuses))
    broken = [field for field in outline.front.fields if field.broken]
    # Half of a broken front matter could bind what the other half excludes, or sit beside a status that says no.
    status = Status.NONE if broken and reading.status is Status.ACCEPTED else reading.status
    successors: list[Reference] = []
    if status.withdraws:
        successors = [
            each for claim in reading.claims if claim.status.withdraws for each in references.references_in(claim.rest)
        ]
        successors += references.successors(outline)
    numbering = _NUMBERING.match(outline.heading)
    title = shorten(outline.heading[numbering.end() if numbering else 0 :] or outline.heading, 300)
    decision = decision_of(outline)
    roles = {section.role for section in outline.sections}
    chosen, ruled_out = stances(outline, title)
    shapeless = not (outline.heading or reading.findings or outline.sections[1:])
    return Document(
        heading=outline.heading,
        title=title,
        status=status,
        states_status=bool(reading.findings),
        has_decision=Role.DECISION in roles or {Role.CONTEXT, Role.OPTIONS} <= roles,
        has_context=bool(roles & {Role.CONTEXT, Role.CONSEQUENCES, Role.RATIONALE}),
        decision=decision,
        rationale=rationale_of(outline, decision),
        scope=tuple(scope),
        mentions=mentions(outline),
        supersedes=references.supersedes(outline),
        superseded_by=tuple(dict.fromkeys(successors)),
        conflicts_with=references.conflicts_with(outline),
        links=references.document_links(outline),
        chosen=chosen,
        ruled_out=ruled_out,
        mined_from=tuple(re.findall(r"\bcand_[0-9a-f]{12}\b", "\n".join(outline.source))[:20]),
        problems=(
            *outline.front.problems[:5],
            *filter(None, [reading.problem, "no title, status or section was found in it" * shapeless]),
        ),
    )
