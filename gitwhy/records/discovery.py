"""Which documents are records: first by path, then by what they hold."""

import re
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache

from gitwhy.records.document import Document, Status
from gitwhy.records.naming import DATED, NUMBERED, has_own_folder, home_of, is_front_page, is_numbered, name_of_record
from gitwhy.settings import Settings
from gitwhy.text.filenames import folder_of, is_document, is_vendored, name_of, within

ADR_DIR = ".adr-dir"
DEFAULT_FOLDER = "docs/adr"
_RECORD_FOLDER = re.compile(
    r"(?:.*[-_. ])?m?adrs?(?:[-_. ].*)?|[\W\d_]*(?:\w+[-_ ]){0,2}(?:architecture|design)?decisions?"
    r"(?:[-_ ]?(?:records?|logs?|docs?))?"
    r"|[\W\d_]*(?:\w*entscheidungen|décisions|decisiones|decis[oõ]es|beslutninger)",
    re.I,
)
_DESIGN_FOLDER = re.compile(r"(?i)(?:^|/)(?:architecture|design|designs|rfcs?|proposals)(?:/|$)")
_DOCS_FOLDER = re.compile(r"(?i)(?:^|/)docs?(?:/|$)")
_NOT_OURS = re.compile(
    r"(?i)(?:^|/)(?:_*(?:[\w.]+[-_.])?tests?_*|e2e|test[-_]?data|_*(?:[\w.]+[-_])?fixtures?_*|__mocks__|__snapshots__|examples?|samples?"
    r"|[._]?templates?|skeleton|\{\{.*\}\}|versioned_docs|i18n|_site|_build|ISSUE_TEMPLATE)(?:/|$)"
)
_ASIDES = re.compile(r"(?i)(?:^|/)(?:[._]?templates?|fixtures?|examples?)(?:/|$)")
_ABOUT_RECORDS = re.compile(
    r"(?i)adrs?|[\W\d_]*(?:adrs?[-_ ]?)?(?:readme|index|toc|summary|contents|list|log|overview|about|contributing"
    r"|changelog|licen[sc]e"
    r"|process|guide(?:lines)?|agents|claude|sidebar)(?:[._-][a-z]{2})?"
)
_TEMPLATE_WORD = re.compile(r"(?i)template|vorlage|plantilla|mod[eè]le|skeleton")
_BLANK_NAME = re.compile(r"(?i)(?:adr[-_ ]?)?(?:x{3,}|n{3,}|yyyy)")
_ONLY_TEMPLATE = re.compile(
    r"(?i)(?:[\W\d_]|m?adr|decision|record|architecture)*(?:template|vorlage|plantilla)(?:[\W\d_]|adr)*"
)
_BLANK_TITLE = re.compile(
    r"(?i)[\[{<].*[\]}>]|(?:number\W+)?(?:short |decision |adr )?title\b.{0,50}|(?:adr )?template"
)


class Likelihood(IntEnum):
    NO = 0
    IF_COMPLETE = 1
    """Nothing but a full record's sections would make it one."""
    IF_SHAPED = 2
    YES = 3


class Discovery:
    def __init__(self, settings: Settings, declared_folders: Collection[str]) -> None:
        self._settings = settings
        self._declared = [*settings.include, *declared_folders]
        self._folder = lru_cache(maxsize=None)(self._judge_folder)

    def candidates(self, paths: Iterable[str]) -> dict[str, Likelihood]:
        found = {path: likelihood for path in paths if is_document(path) and (likelihood := self._likelihood(path))}
        # In a record's own folder, the other documents are its parts.
        owned = {
            folder_of(path)
            for path, likelihood in found.items()
            if has_own_folder(path) and likelihood is Likelihood.YES
        }
        # Beside files that are named like records, the front page is their index.
        indexed = {
            folder_of(path) for path in found if not has_own_folder(path) and re.match(r"(?i)adr|\d{3}", name_of(path))
        }
        return {
            path: likelihood
            for path, likelihood in found.items()
            if folder_of(path) not in (indexed if has_own_folder(path) else owned - indexed)
        }

    def _judge_folder(self, folder: str) -> bool | None:
        """True for a folder of records, None for one that can't hold ours."""
        if any(within(folder, declared) and (declared or not folder) for declared in self._settings.include):
            return True
        parts = folder.split("/")
        first = next((at for at, part in enumerate(parts) if _RECORD_FOLDER.fullmatch(part)), len(parts))
        if (
            is_vendored(folder + "/")
            or _NOT_OURS.search("/".join(parts[:first]))
            or _ASIDES.search("/".join(parts[first:]))
        ):
            return True if folder in self._declared else None
        return first < len(parts) or any(
            within(folder, declared) and (declared or not folder) for declared in self._declared
        )

    def _likelihood(self, path: str) -> Likelihood:
        if any(within(path, excluded) for excluded in self._settings.exclude):
            return Likelihood.NO
        if path in self._settings.include:
            return Likelihood.YES
        among_records = self._folder(folder_of(path))
        if among_records is None or name_of(path).startswith("."):
            return Likelihood.NO
        name = name_of_record(path)
        numbered = is_numbered(name)
        if is_front_page(path) and not (numbered and self._folder(home_of(path))):
            possible = numbered or self._folder(home_of(path)) or _DOCS_FOLDER.search(home_of(path))
            return Likelihood.IF_COMPLETE if possible and has_own_folder(path) else Likelihood.NO
        if _is_about_records(name):
            return Likelihood.NO
        if numbered and (among_records or re.search(r"(?i)(?<![a-z])adr[-_ ]?(?:[a-z]+-)?\d", name)):
            return Likelihood.YES
        if among_records or re.match(r"(?i)adr[-_ x]|.*[-_.]adr$", name):
            return Likelihood.IF_SHAPED
        return Likelihood.IF_COMPLETE if numbered or _DESIGN_FOLDER.search(folder_of(path)) else Likelihood.NO


def _is_about_records(name: str) -> bool:
    """An index, a guide or a template. `0012-use-a-jinja-template` is none of these."""
    number = NUMBERED.match(name)
    if DATED.match(name) or (number and int(number[2])):
        return bool(re.fullmatch(r"(?i)[\W\d_]*(?:template|readme|index)", name))
    return bool(_ABOUT_RECORDS.fullmatch(name) or _TEMPLATE_WORD.search(name) or _BLANK_NAME.match(name))


def is_record(path: str, likelihood: Likelihood, document: Document) -> bool:
    if document.unreadable:
        return likelihood >= Likelihood.IF_SHAPED
    name = name_of_record(path)
    number = NUMBERED.match(name)
    if _BLANK_TITLE.fullmatch(document.title) and (
        _ONLY_TEMPLATE.fullmatch(name) or not (DATED.match(name) or (number and int(number[2])))
    ):
        return False
    if number and not int(number[2]) and document.status is Status.NONE and document.problems:
        return False
    if likelihood is Likelihood.YES:
        return document.states_status or not re.match(r"(?i)(?:appendix|annex|addendum)\b", document.title)
    stated = document.status is not Status.NONE
    if likelihood is Likelihood.IF_SHAPED:
        return stated or document.has_decision or (document.states_status and document.has_context)
    calls_itself_one = bool(re.match(r"(?i)\W*adr\W{0,3}\d", document.heading))
    signs = [stated, calls_itself_one, document.has_decision and document.has_context]
    return sum(signs) >= 2 or (stated and bool(number) and (document.has_context or document.has_decision))
