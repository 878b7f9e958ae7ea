"""The words that teams use for statuses and sections."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from gitwhy.records.document import Status

# One row per language: the words that an edit writes, in the order of _COLUMNS, each followed by its synonyms.
_COLUMNS = (Status.ACCEPTED, Status.PROPOSED, Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED)
_LANGUAGES = (
    (
        "accepted, approved, adopted, agreed, decided, ratified, signed off, in effect, in force, enacted, "
        "confirmed, implementable",
        "proposed, proposal, draft, drafted, drafting, pending, wip, work in progress, in review, under review, "
        "review, "
        "for review, ready for review, needs review, in discussion, under discussion, discussion, discussing, "
        "rfc, open, "
        "under consideration, in consideration, considering, provisional, tentative, on hold, deferred, "
        "postponed, submitted, suggested, "
        "to be approved, to be accepted, to be decided, to be reviewed, to be discussed, undecided, unapproved, idea, "
        "awaiting approval, awaiting review, pending approval, pending review, pending acceptance, not yet accepted, "
        "not yet approved, not yet decided, last call, final comment period, request for comments, in draft, candidate",
        "rejected, declined, denied, refused, abandoned, withdrawn, cancelled, canceled, dismissed, discarded, "
        "dropped, "
        "won't do, won't fix, wontfix, won't implement, will not implement, not pursued",
        "deprecated, obsolete, retired, outdated, archived, revoked, rescinded, reverted, reversed, inactive, expired, "
        "no longer relevant, no longer valid, no longer applicable, no longer applies, no longer in force, "
        "no longer in effect, no longer active, no longer in use, depreciated, "
        "discontinued, sunset, historical, rolled back",
        "superseded, superceded, superseeded, superceeded, supersceded, replaced, overridden, obsoleted",
    ),
    (
        "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, acté, actée",
        "proposé, proposée, proposition, brouillon, en cours, en attente, en discussion, à valider",
        "rejeté, rejetée, refusé, refusée, abandonné, abandonnée",
        "déprécié, dépréciée",
        "remplacé, remplacée",
    ),
    (
        "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, freigegeben",
        "vorgeschlagen, vorschlag, entwurf, offen, in diskussion, in arbeit",
        "abgelehnt, verworfen, zurückgezogen",
        "veraltet, überholt",
        "ersetzt, abgelöst",
    ),
    (
        "aceptado, aceptada, aprobado, aprobada, adoptado, adoptada, vigente",
        "propuesto, propuesta, borrador, pendiente, en revisión",
        "rechazado, rechazada, descartado, descartada",
        "obsoleto, obsoleta, deprecado, deprecada",
        "reemplazado, reemplazada, sustituido, sustituida, superado, superada",
    ),
    (
        "aceito, aceita, aceite, aprovado, aprovada, adotado, adotada",
        "proposto, proposta, rascunho, pendente, em revisão, em discussão",
        "rejeitado, rejeitada, recusado, recusada",
        "depreciado, depreciada, descontinuado, descontinuada",
        "substituído, substituída",
    ),
    (
        "accettato, accettata, approvato, approvata",
        "bozza",
        "rifiutato, rifiutata, respinto",
        "deprecato, deprecata",
        "sostituito, sostituita",
    ),
    (
        "geaccepteerd, aanvaard, goedgekeurd, aangenomen",
        "voorgesteld, voorstel",
        "afgewezen, verworpen",
        "verouderd, vervallen",
        "vervangen",
    ),
    (
        "godkjent, akseptert, vedtatt, besluttet",
        "foreslått, forslag, utkast",
        "avvist, forkastet",
        "utdatert",
        "erstattet",
    ),
    ("godkänd, accepterad, beslutad, antagen", "föreslagen", "avvisad", "föråldrad", "ersatt"),
    (
        "zaakceptowany, zaakceptowana, zaakceptowano, przyjęty, przyjęta",
        "proponowany, proponowana",
        "odrzucony, odrzucona",
        "przestarzały",
        "zastąpiony, zastąpiona",
    ),
    (
        "принято, принят, принята, утверждено, одобрено",
        "предложено, предложен, черновик",
        "отклонено, отклонён",
        "устарело, устарел",
        "заменено, заменён",
    ),
    (
        "承認済み, 承認済, 承認, 採用済み, 採用, 採択, 受理, 決定済み, 決定, 確定",
        "提案中, 提案済み, 提案, 下書き, 検討中, 承認待ち, 保留",
        "却下, 棄却, 不採用",
        "非推奨, 廃止",
        "置換済み, 置き換え済み, 置換",
    ),
    (
        "已接受, 已采纳, 已批准, 已通过, 已採納, 接受, 采纳",
        "提议中, 提议, 已提议, 草案, 草稿, 待定",
        "已拒绝, 拒绝",
        "已弃用, 已废弃, 弃用, 废弃",
        "已取代, 已替代, 被取代, 已被取代",
    ),
    ("승인됨, 승인, 채택됨, 채택, 수락됨", "제안됨, 제안, 초안", "거부됨, 거부, 기각", "폐기됨, 폐기", "대체됨"),
)

# These tell how far the work is. They give the status only where no other word does.
_PROGRESS = {
    Status.ACCEPTED: "implemented, active, done, complete, completed, final, finalized, finalised, shipped, resolved, "
    "in use, current, delivered, umgesetzt, implementiert, aktiv, implementado, implementada, implémenté, "
    "activo, ativo",
    Status.PROPOSED: "not implemented, not yet implemented, unimplemented, in progress, planned, planning, "
    "not started, "
    "new, todo, experimental, exploring, in development",
}

STATUS_LABEL = (
    r"(?:(?:adr|decision|current|document|record|approval|proposal)[ _-]?)?"
    r"(?:status(?:[ _-](?:history|log))?|statut|estado|estatus|stato|etat|situacao|статус|ステータス|状態|状态"
    r"|狀態|상태)"
    r"|(?:(?:adr|decision)[ _-])?state"
)


class Word(NamedTuple):
    status: Status
    progress: bool = False
    language: int = 0


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code).lower()[0]
        self[code] = unicodedata.normalize("NFD", letter)[0] if code < 0x250 else letter
        return self[code]


_FOLDING = _Folding({0x2019: "'", 0xA0: " ", 0x202F: " ", 0x3000: " ", 0xFF1A: ":", 0xFF08: "(", 0xFF09: ")", 9: " "})


def fold(text: str) -> str:
    """Lower case without accents, character for character, so that positions stay valid."""
    return text.lower() if text.isascii() and "\t" not in text else text.translate(_FOLDING)


class Vocabulary:
    def __init__(self, own_words: tuple[tuple[str, str], ...]) -> None:
        self._words = {
            fold(word): Word(status, True) for status, words in _PROGRESS.items() for word in words.split(", ")
        }
        for language, row in reversed(list(enumerate(_LANGUAGES))):
            for status, words in zip(_COLUMNS, row, strict=True):
                self._words |= {fold(word): Word(status, False, language) for word in words.split(", ")}
        self._words |= {_spaced(fold(word)): Word(Status(meaning)) for word, meaning in own_words}
        choices = (re.escape(word).replace(r"\ ", "[ _-]+") for word in sorted(self._words, key=len, reverse=True))
        self.pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(choices)})(?![^\W\d_])")

    def meaning(self, found: str) -> Word:
        return self._words[_spaced(found)]


@cache
def vocabulary(own_words: tuple[tuple[str, str], ...]) -> Vocabulary:
    return Vocabulary(own_words)


def word_for(status: Status, language: int) -> str:
    return _LANGUAGES[language][_COLUMNS.index(status)].split(", ")[0]


def _spaced(word: str) -> str:
    return re.sub("[ _-]+", " ", word)


class Role(Enum):
    STATUS = auto()
    PATHS = auto()
    PREAMBLE = auto()
    LINKS = auto()
    OPTIONS = auto()
    RATIONALE = auto()
    DECISION = auto()
    CONTEXT = auto()
    CONSEQUENCES = auto()
    SUMMARY = auto()
    OTHER = auto()


PATHS_LABEL = r"affected (?:paths?|files?)|(?:paths|files) affected|applies to"
_ROLES = {
    Role.STATUS: rf"(?:{STATUS_LABEL})(?: (?:and|&|/) \w+| \(.*\))?$",
    Role.PATHS: rf"(?:{PATHS_LABEL}|paths)$",
    Role.PREAMBLE: r"(?:meta ?data|meta|header|front matter|(?:document|adr|decision) (?:info\w*|metadata|date)|info\w*"
    r"|date"
    r"|datum"
    r"|fecha|authors?|deciders|decision.makers|owners?|submitters?|contribut\w+|participants|stakeholders|reviewers|tags"
    r"|change ?log|(?:revision|version|change) history|history|revisions?|(?:table of )?contents|toc|title|日付)$",
    Role.LINKS: r"links?|related|references?|see also|more information|supersed|superced|relations",
    Role.OPTIONS: r"(?:\w+ ){0,2}(?:alternativ|options?\b|optionen|opciones)|pros and cons|non.goals|out of scope"
    r"|rejected"
    r"|選択肢",
    Role.RATIONALE: r"(?:decision )?(?:rationale|justifica|reason|motivat|drivers|argument)|why\b|begrundung|理由",
    Role.DECISION: r"(?:the |our |final |proposed |architectur\w+ |design )?(?:decisions?|decisao|decisione?|solution"
    r"|proposal"
    r"|resolution|recommendations?)\b"
    r"|outcome|chosen|entscheidung|beslutning|beslut|besluit|decyzja|решение|決定|决策|决定|결정",
    Role.CONTEXT: r"(?:the )?(?:context|kontext|kontekst|background|problem|issue\b)|bakgrunn|контекст"
    r"|コンテキスト|背景"
    r"|上下文"
    r"|文脈|맥락|배경",
    Role.CONSEQUENCES: r"(?:\w+ )?(?:conseq|consec|konsequenz|implications)|последствия|結果|后果",
    Role.SUMMARY: r"summary|abstract|tl.?dr|overview|introduction|what$|design$",
}
_ROLE = re.compile("|".join(f"(?P<{role.name}>{pattern})" for role, pattern in _ROLES.items()))
_DECORATION = re.compile(r"^(?:[\W\d_]|(?<=:)\w+:|[ivx]+\. )*")


def role_of(heading: str) -> Role:
    name = _DECORATION.sub("", fold(heading[:200])).rstrip(" :*_`#.")
    if re.match(r"chosen|selected|preferred", name):
        return Role.DECISION
    match = _ROLE.match(name) or (
        _ROLE.match(name.partition(" - ")[2]) if " - " in name and not heading[:1].isdigit() else None
    )
    return Role[match.lastgroup] if match and match.lastgroup else Role.OTHER
