"""Decides which documents are records: first by path (`Discovery`), then by content (`is_record`)."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from enum import Enum, IntEnum, auto
from functools import cache

from gitwhy.records.document import Document, Status
from gitwhy.records.lookalikes import is_named_for_another_kind, is_planning_folder, is_ticket
from gitwhy.records.naming import (
    DATED,
    NUMBERED,
    has_own_folder,
    home_of,
    is_front_page,
    is_numbered,
    name_of_record,
    number_of,
)
from gitwhy.settings import Settings
from gitwhy.text.filenames import folder_of, is_document, is_surely_vendored, name_of, stem_of, within
from gitwhy.text.patterns import pattern, verbose

ADR_DIR = ".adr-dir"
DEFAULT_FOLDER = "docs/adr"

_RECORD_FOLDER = verbose(
    r"""
    (?:.*[-_. ])? m?adrs? (?:[-_. ].*)?                                             # adr, team-adrs, adr.old
  | [\W\d_]* (?:\w+[-_ ]){0,2} (?:architecture|design)? decisions?                  # 09-architecture-decisions
    (?: [-_ ]? (?:records?|logs?|docs?) )?                                          # decision_log
  | [\W\d_]* (?: \w*entscheidungen | décisions | decisiones | decis[oõ]es | beslutninger )
    """,
    re.I,
)
_DESIGN_FOLDER = pattern(r"(?:^|/)(?:architecture|designs?|rfcs?|proposals)(?:/|$)", re.I)
_DOCS_FOLDER = pattern(r"(?:^|/)docs?(?:/|$)", re.I)
# Above a folder of records, these show that its records are not this project's.
_NOT_OURS = verbose(
    r"""
    (?:^|/)
    (?: _*(?:[\w.]+[-_.])?tests?_* | e2e | test[-_]?data | _*(?:[\w.]+[-_])?fixtures?_* | __mocks__ | __snapshots__
      | examples? | samples? | [._]?templates? | skeleton | \{\{.*\}\} | ISSUE_TEMPLATE
      | skills | \.\w+/(?:agents|commands|prompts|instructions|rules)               # what a coding agent is told
      | versioned_docs | i18n | _site | _build )                                    # copies that a site's build makes
    (?:/|$)
    """,
    re.I,
)
# Below a folder of records, only these do.
_SAMPLE_FOLDER = pattern(r"(?:^|/)(?:[._]?templates?|fixtures?|examples?)(?:/|$)", re.I)

_NAMED_LIKE_A_RECORD = pattern(r"adr|\d{3}", re.I)
_ADR_AND_NUMBER = pattern(r"(?<![a-z])adr[-_ ]?(?:[a-z]+-)?\d", re.I)  # adr-7, odh-adr-ops-7
_OPENS_WITH_ADR_NUMBER = pattern(r"adr[-_ ]?\d", re.I)
_SERIAL_NUMBER = pattern(r"(?:rfc[-_ ]?\d+|(?:[a-z]{1,8}[-_]?)?0\d{2,})(?!\d)", re.I)  # RFC-7, 0007, ARCH-007
_FOR_AN_AGENT = pattern(r"skill|.*\.(?:agent|prompt|instructions)", re.I)
_ADR_WITHOUT_NUMBER = pattern(r"adr[-_ x]|.*[-_.]adr$", re.I)  # adr-use-x, use-x.adr
_INDEX_OR_GUIDE = verbose(
    r"""
    adrs?
  | [\W\d_]* (?:adrs?[-_ ]?)?
    (?: readme | index | toc | summary | contents | list | log | overview | about | contributing | changelog
      | licen[sc]e | process | guide(?:lines)? | agents | claude | sidebar )
    (?:[._-][a-z]{2})?                                                              # README.fr
    """,
    re.I,
)
_NUMBERED_NON_RECORD = pattern(r"[\W\d_]*(?:template|readme|index)", re.I)  # 0001-template
_TEMPLATE_WORD = pattern(r"template|vorlage|plantilla|mod[eè]le|skeleton", re.I)
_PLACEHOLDER_NAME = pattern(r"(?:adr[-_ ]?)?(?:x{3,}|n{3,}|yyyy)", re.I)  # NNNN-title
_ONLY_TEMPLATE = verbose(
    r"(?:[\W\d_]|m?adr|decision|record|architecture)* (?:template|vorlage|plantilla) (?:[\W\d_]|adr)*", re.I
)
_PLACEHOLDER_TITLE = verbose(
    r"""
    [\[{<] .* [\]}>]                                                                # {short title}
  | (?:number\W+)? (?:short[ ]|decision[ ]|adr[ ])? title\b .{0,50}                 # NUMBER. TITLE
  | (?:adr[ ])? template
    """,
    re.I,
)
_APPENDIX_TITLE = pattern(r"(?:appendix|annex|addendum)\b", re.I)
_ADR_HEADING = pattern(r"\W*adr\W{0,3}\d", re.I)
_ABOUT_A_RECORD = pattern(r"(?<![a-z])adr[\W_]{0,3}\d", re.I)
_SERIES = 3
"""This many numbered records in one folder show how its records are named."""


class Likelihood(IntEnum):
    """How likely a path is to be a record, as what its content must have to make it one."""

    NO = 0
    IF_WHOLE = 1
    """It is outside the repository's record folders. It needs a record's name or heading, a context and a decision."""
    IF_COMPLETE = 2
    """Its path gives only a weak hint. It needs most of a record's parts."""
    IF_DECIDING = 3
    """It is named unlike the records beside it, so it needs two of a status, a context and a decision."""
    IF_SHAPED = 4
    """It needs a status or a decision."""
    YES = 5


class _FolderKind(Enum):
    OF_RECORDS = auto()
    ORDINARY = auto()
    NOT_OURS = auto()


class Discovery:
    """Judges paths by the settings, and by the folders that `.adr-dir` files declare."""

    def __init__(self, settings: Settings, declared_folders: Collection[str]) -> None:
        self._settings = settings
        self._declared = declared_folders
        self._kind_of = cache(self._classify_folder)

    def candidates(self, paths: Iterable[str]) -> dict[str, Likelihood]:
        """Returns those of `paths` that may be records, each with its likelihood."""
        found = {path: likelihood for path in paths if is_document(path) and (likelihood := self._likelihood(path))}
        main_pages = set(filter(has_own_folder, found))
        # Beside files that are named like records, the front page is their index.
        indexed = {folder_of(path) for path in found.keys() - main_pages if _NAMED_LIKE_A_RECORD.match(name_of(path))}
        # In a record's own folder, the other documents are its parts.
        owned = {folder_of(path) for path in main_pages if found[path] is Likelihood.YES} - indexed
        return self._compared_with_the_others(
            {
                path: likelihood
                for path, likelihood in found.items()
                if folder_of(path) not in (indexed if path in main_pages else owned)
            }
        )

    def is_record_folder(self, folder: str) -> bool:
        """Returns whether a folder's name, or a setting, says that it holds records."""
        return self._kind_of(folder) is _FolderKind.OF_RECORDS

    def _compared_with_the_others(self, found: dict[str, Likelihood]) -> dict[str, Likelihood]:
        """Returns the likelihoods, lowered for files that are placed or named unlike the team's other records."""
        sure = [path for path, likelihood in found.items() if likelihood is Likelihood.YES]
        numbers = Counter((home_of(path), number_of(path)) for path in sure)
        series = Counter(map(home_of, sure))
        called_adr = Counter(home_of(path) for path in sure if _OPENS_WITH_ADR_NUMBER.match(name_of_record(path)))
        homes = {home for home in map(home_of, found) if self.is_record_folder(home) or called_adr[home] >= _SERIES}
        has_record_folder = any(home_of(path) in homes and found[path] >= Likelihood.IF_SHAPED for path in found)
        kept = {}
        for path, likelihood in found.items():
            home, name = home_of(path), name_of_record(path)
            if path in self._settings.include:
                kept[path] = likelihood
            elif home not in homes:
                if not (
                    is_planning_folder(home)
                    or is_ticket(name)
                    or (has_record_folder and is_named_for_another_kind(name))
                ):
                    kept[path] = Likelihood.IF_WHOLE if has_record_folder else likelihood
            elif likelihood is Likelihood.YES:
                # A plan or a report that shares a record's number is about that record.
                shares_number = number_of(path) is not None and numbers[home, number_of(path)] > 1
                is_suspect = is_ticket(name) or (shares_number and is_named_for_another_kind(name))
                kept[path] = Likelihood.IF_WHOLE if is_suspect else likelihood
            elif series[home] >= _SERIES or is_named_for_another_kind(name):
                kept[path] = min(likelihood, Likelihood.IF_DECIDING)
            else:
                kept[path] = likelihood
        return kept

    def _classify_folder(self, folder: str) -> _FolderKind:
        if folder in self._declared or _is_covered(folder, self._settings.include):
            return _FolderKind.OF_RECORDS
        parts = folder.split("/")
        first = next((at for at, part in enumerate(parts) if _RECORD_FOLDER.fullmatch(part)), len(parts))
        above, below = "/".join(parts[:first]), "/".join(parts[first:])
        if is_surely_vendored(folder + "/") or _NOT_OURS.search(above) or _SAMPLE_FOLDER.search(below):
            return _FolderKind.NOT_OURS
        if below and is_planning_folder("/".join(parts[first + 1 :])):
            return _FolderKind.ORDINARY
        return _FolderKind.OF_RECORDS if below or _is_covered(folder, self._declared) else _FolderKind.ORDINARY

    def _likelihood(self, path: str) -> Likelihood:
        if any(within(path, excluded) for excluded in self._settings.exclude):
            return Likelihood.NO
        if path in self._settings.include:
            return Likelihood.YES
        folder = self._kind_of(folder_of(path))
        if folder is _FolderKind.NOT_OURS or name_of(path).startswith(".") or _FOR_AN_AGENT.fullmatch(stem_of(path)):
            return Likelihood.NO
        name = name_of_record(path)
        numbered = is_numbered(name)
        if is_front_page(path):
            home_holds_records = self._kind_of(home_of(path)) is _FolderKind.OF_RECORDS
            if not (numbered and home_holds_records):
                possible = numbered or home_holds_records or _DOCS_FOLDER.search(home_of(path))
                return Likelihood.IF_COMPLETE if possible and has_own_folder(path) else Likelihood.NO
        if _is_index_or_template(name):
            return Likelihood.NO
        if numbered and (folder is _FolderKind.OF_RECORDS or _ADR_AND_NUMBER.search(name)):
            return Likelihood.YES
        if folder is _FolderKind.OF_RECORDS or _ADR_WITHOUT_NUMBER.match(name):
            return Likelihood.IF_SHAPED
        return Likelihood.IF_COMPLETE if numbered or _DESIGN_FOLDER.search(folder_of(path)) else Likelihood.NO


def is_record(path: str, likelihood: Likelihood, document: Document) -> bool:
    """Returns whether a candidate is a record."""
    if document.unreadable:
        return likelihood >= Likelihood.IF_SHAPED
    name = name_of_record(path)
    if document.is_stub or _is_template(name, document):
        return False
    if likelihood is Likelihood.YES:
        return document.states_status or not _APPENDIX_TITLE.match(document.title)
    has_status = document.status is not Status.NONE
    has_both_sections = document.has_decision and document.has_context
    if _is_another_kind(name, likelihood, document):
        return False
    if likelihood is Likelihood.IF_SHAPED:
        return has_status or document.has_decision or (document.states_status and document.has_context)
    if likelihood is Likelihood.IF_DECIDING:
        return [has_status, document.has_decision, document.has_context].count(True) > 1
    if likelihood is Likelihood.IF_WHOLE:
        is_headed = bool(_ADR_HEADING.match(document.heading))
        is_named = _ADR_AND_NUMBER.search(name) or _ADR_WITHOUT_NUMBER.match(name) or _SERIAL_NUMBER.match(name)
        return has_both_sections and (is_headed or (has_status and bool(is_named or is_ticket(name))))
    if has_status and NUMBERED.match(name) and (document.has_context or document.has_decision):
        return True
    signs = [has_status, bool(_ADR_HEADING.match(document.heading)), has_both_sections]
    return signs.count(True) > 1


def _is_another_kind(name: str, likelihood: Likelihood, document: Document) -> bool:
    """Returns whether a document is a ticket, a plan, a report or the like. "Use a capacity plan" may be a record."""
    if not (is_named_for_another_kind(name) or is_named_for_another_kind(document.title)):
        return False
    # "Plan for ADR 7" is about a record, whatever its sections.
    if _ABOUT_A_RECORD.search(f"{name} {document.title}"):
        return True
    if likelihood is Likelihood.IF_WHOLE and not is_ticket(name):
        return True
    # A name such as `adr-draft-wire-spec` says that it is a record, so one of the two sections is enough.
    sections_needed = 1 if name.lower().startswith("adr-") else 2
    return document.status is Status.NONE or document.has_context + document.has_decision < sections_needed


def _is_covered(folder: str, declared: Iterable[str]) -> bool:
    """Returns whether a folder is declared or lies below one that is. A declared root covers no subfolders."""
    return any(folder == each or (each and within(folder, each)) for each in declared)


def _is_numbered_zero(name: str) -> bool:
    number = NUMBERED.match(name)
    return number is not None and int(number["number"]) == 0


def _is_in_a_series(name: str) -> bool:
    """Returns whether a name has a date, or a number other than the 0 that templates are given."""
    return is_numbered(name) and (bool(DATED.match(name)) or not _is_numbered_zero(name))


def _is_index_or_template(name: str) -> bool:
    """Returns whether a name is that of an index, a guide or a template. `0012-use-a-jinja-template` is not."""
    if _is_in_a_series(name):
        return bool(_NUMBERED_NON_RECORD.fullmatch(name))
    return bool(_INDEX_OR_GUIDE.fullmatch(name) or _TEMPLATE_WORD.search(name) or _PLACEHOLDER_NAME.match(name))


def _is_template(name: str, document: Document) -> bool:
    if _PLACEHOLDER_TITLE.fullmatch(document.title) and (_ONLY_TEMPLATE.fullmatch(name) or not _is_in_a_series(name)):
        return True
    return _is_numbered_zero(name) and document.status is Status.NONE and bool(document.problems)
