"""Recognises a record's labels and sections by their names. The patterns here read text after `fold`."""

import unicodedata
from enum import Enum, auto

from gitwhy.text.patterns import pattern, verbose

# As in "Status", "ADR status", "Status history", "Statut" and "Decision state".
STATUS_LABEL = r"""(?:
    (?: (?:adr|decision|current|document|record|approval|proposal) [ _-]? )?
    (?: status (?:[ _-](?:history|log))?
      | statut | estado | estatus | stato | etat | situacao | статус | ステータス | 状態 | 状态 | 狀態 | 상태 )
  | (?: (?:adr|decision) [ _-] )? state
)"""
PATHS_LABEL = r"(?: affected[ ](?:paths?|files?) | (?:paths|files)[ ]affected | applies[ ]to )"

_END_OF_LATIN = 0x250  # In other scripts an accent makes another letter: й is not и.
_LOOKALIKES = {"’": "'", "\xa0": " ", "\u202f": " ", "\u3000": " ", "\t": " ", "：": ":", "（": "(", "）": ")"}
_FOLDING = str.maketrans(
    {chr(code): unicodedata.normalize("NFD", chr(code))[0] for code in range(_END_OF_LATIN)} | _LOOKALIKES
)


def fold(text: str) -> str:
    """Returns `text` in lower case without accents, character for character, so that positions stay valid."""
    return text.translate(_FOLDING).lower()


class SectionRole(Enum):
    """What a section of a record is for."""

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


# How each role's heading starts. The first row that matches wins.
_HEADINGS = {
    # "Status", "Status and date", "Status (2024)"
    SectionRole.STATUS: rf"{STATUS_LABEL} (?: [ ](?:and|&|/)[ ]\w+ | [ ]\(.*\) )? $",
    SectionRole.PATHS: rf"(?: {PATHS_LABEL} | paths ) $",
    SectionRole.PREAMBLE: r"""(?:
        meta[ ]?data | meta | header | front[ ]matter | (?:document|adr|decision)[ ](?:info\w*|metadata|date) | info\w*
      | date | datum | fecha
      | authors? | deciders | decision.makers | owners? | submitters? | contribut\w+ | participants | stakeholders
      | reviewers | tags
      | change[ ]?log | (?:revision|version|change)[ ]history | history | revisions?
      | (?:table[ ]of[ ])?contents | toc | title | 日付
    ) $""",
    SectionRole.LINKS: r"""
        links? | related | references? | see[ ]also | more[ ]information | supersed | superced | relations
    """,
    # "Considered options", "Other rejected alternatives"
    SectionRole.OPTIONS: r"""
        (?:\w+[ ]){0,2} (?: alternativ | options?\b | optionen | opciones )
      | pros[ ]and[ ]cons | non.goals | out[ ]of[ ]scope | rejected | 選択肢
    """,
    SectionRole.RATIONALE: r"""
        (?:decision[ ])? (?: rationale | justifica | reason | motivat | drivers | argument )
      | why\b | begrundung | 理由
    """,
    SectionRole.DECISION: r"""
        (?: the[ ] | our[ ] | final[ ] | proposed[ ] | architectur\w+[ ] | design[ ] )?
        (?: decisions? | decisao | decisione? | solution | proposal | resolution | recommendations? ) \b
      | outcome | entscheidung | beslut | besluit | decyzja | решение | 決定 | 决策 | 决定 | 결정
      | chosen
    """,
    SectionRole.CONTEXT: r"""
        (?:the[ ])? (?: context | kontext | kontekst | background | problem | issue\b )
      | bakgrunn | контекст | コンテキスト | 背景 | 上下文 | 文脈 | 맥락 | 배경
    """,
    # "Consequences", "Negative consequences"
    SectionRole.CONSEQUENCES: r"""
        (?:\w+[ ])? (?: conseq | consec | konsequenz | implications ) | последствия | 結果 | 后果
    """,
    SectionRole.SUMMARY: r"summary | abstract | tl.?dr | overview | introduction | what$ | design$",
}
_ROLE = verbose("|".join(f"(?P<{role.name}>{heading})" for role, heading in _HEADINGS.items()))
# What may come before a heading's words: "2.1", "**", ":memo:", "iv. "
_DECORATION = pattern(r"^(?:[\W\d_]|(?<=:)\w+:|[ivx]+\. )*")
_HEADING_CHARACTERS = 200


def role_of(heading: str) -> SectionRole:
    """Returns what a section with this heading is for."""
    name = _DECORATION.sub("", fold(heading[:_HEADING_CHARACTERS])).rstrip(" :*_`#.")
    # "Chosen option" is the decision, not one of the options.
    if name.startswith(("chosen", "selected", "preferred")):
        return SectionRole.DECISION
    match = _ROLE.match(name)
    # "Part one - Context" names a section, but "7. Menus - context help" is a title.
    if not match and not heading[:1].isdigit():
        match = _ROLE.match(name.partition(" - ")[2])
    return SectionRole[match.lastgroup] if match and match.lastgroup else SectionRole.OTHER
