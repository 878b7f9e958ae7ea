"""Subjects that announce a chore: a change, such as a typo or a version bump, that explains nothing about the code."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.text.patterns import verbose

_ByClue = list[tuple[str, list[re.Pattern[str]]]]


class Chore(NamedTuple):
    """One way of announcing a chore."""

    clues: str
    """Parts of words, in lower case. Each subject that the pattern matches holds one, so no other is searched."""
    pattern: str
    restyles: bool = False
    """Whether it says that the code does what it did."""


_FORMATTER = r"""
    (?: black | prettier | isort | ruff | gofmt | goimports | rustfmt | clang-format | spotless | eslint | pyupgrade
      | linter | formatter | \w+[ ](?:fmt|format) )
"""
_VERSION = r"v?\d+\.\d"
_END = r"\W* (?: $ | \(\# )"  # The subject ends here, or only the number of its pull request follows.

CHORES = {
    # "Fix a typo"
    "spelling": Chore("typo spell grammar", r"\b (?: typo(?:s|fix\w*)? | spelling | misspell\w* | grammar ) \b"),
    # "Reindent the parser"
    "reformatting": Chore("format indent cosmetic", r"\b (?: re-?format\w* | re-?indent\w* | cosmetic ) \b", True),
    # "style(ui): wrap lines"
    "style label": Chore(
        "style lint format fmt", r"^(?: style | lint | format | fmt ) (?:\([^)]*\))? (?: : | $ )", True
    ),
    # "chore(deps): lock"
    "label": Chore(
        "release (deps",
        r"""
        ^(?: release | chore\((?:deps|release)[^)]*\) | build\(deps[^)]*\) )
        (?:\([^)]*\))? (?: : | $ )
        """,
    ),
    # "Run black on the tests", "Run `pyupgrade --py36-plus`", "cargo fmt"
    "formatter": Chore(
        "black prettier isort ruff fmt goimports format spotless lint pyupgrade",
        rf"""
        \b(?:run|ran|apply|applied|with|using) [ ] `? {_FORMATTER} (?:[ ]--?[\w=-]+)* `?
        (?: [ ](?:on|over|to|across)\b | \W*$ | [ ]\(\# )
        | ^{_FORMATTER} \W*$
        """,
        True,
    ),
    # "Remove trailing whitespace", "Update copyright years"
    "tidying": Chore(
        "white indent format lint style ending bom copyright licen",
        rf"""
        \b(?: fix\w* | clean\w*(?:[ ]up)? | remove\w* | normali[sz]e\w* | add | update\w* ) [ ] (?:\w+[ ])?
        (?: white.?spaces? | indentation | formatting | lint(?:ing)? | (?:code|coding)[ ]style | line.endings?
          | boms? | copyrights? | licen[sc]e[ ]headers? )
        (?: [ ] (?: errors? | issues? | warnings? | years? | in[ ]\S+ ) )? {_END}
        """,
        True,
    ),
    # "Fix CS", "Apply the coding standard", "Use the short array syntax", "Apply fixes from StyleCI"
    "code style": Chore(
        "cs style standard psr pep rubocop array yoda",
        rf"""
        \b(?: php-?cs | cs[ -]fix\w* | styleci | rubocop[ ](?:-a|auto\w*|fix\w*|offen\w*) ) \b
        | (?: ^(?:\w+:[ ])? | \b(?:fix|appl|us[ei]|follow|enforc|adopt)\w* [ ] (?:\S+[ ]){{0,2}} | [ ]to[ ](?:the[ ])? )
          (?: cs | cod(?:e|ing)[ -]?(?:style|standard)s? | psr-?(?:2|12) | pep[ -]?8 | short[ ]array(?:s|[ ]syntax)
            | yoda[ ]\w+ )
          (?: [ ] (?: fix\w* | clean\w* | changes | issues | violations | rules | everywhere ) )? {_END}
        """,
        True,
    ),
    # "Sort the imports", "Normalize composer.json"
    "sorting": Chore(
        "sort alphabeti normali",
        rf"""
        ^(?:\w+:[ ])? (?: (?:sort|alphabeti[sz]|normali[sz])\w* [ ] (?:the[ ]|and[ ]\w+[ ])?
                          (?: imports | includes | dependencies | requirements | \S+\.(?:json|toml|ya?ml|txt) )
                        | (?:run[ ])? composer[ -]normali[sz]e ) (?:[ ]alphabetically)? {_END}
        """,
        True,
    ),
    # "Minor style fixes"
    "style fix": Chore(
        "style white format lint", r"\b(?:style|whitespace|formatting|lint) [ ] (?:fix|cleanup|change)", True
    ),
    # "Format the code"
    "formatting": Chore("format", r"^format(?:ting)? (?: [ ] (?:the[ ]|all[ ])? (?:code|files)\w* )? $", True),
    # "Bump lodash from 4.1 to 4.2"
    "bump": Chore(
        "bump",
        rf"""
        \bbump\w* [ ] (?:\S+[ ]){{0,3}} (?: versions?\b | dep | from[ ]v?\d | (?:to[ ])?{_VERSION} )
        | \bversion[ ]bump
        """,
    ),
    # "Upgrade pytest to 8.1"
    "upgrade": Chore(
        "update upgrade",
        rf"""
        ^(?:chore:[ ])? (?:update|upgrade)d? [ ] (?:\S+[ ]){{0,2}}
        (?: dependenc | deps\b | requirements | version\b | (?:to|from)[ ]`?{_VERSION} )
        """,
    ),
    # "Prepare release 2.4.1", "v1.0-rc1"
    "release": Chore(
        ".",
        rf"""
        ^(?:\S+[ ]){{0,2}} {_VERSION}+ (?:\.\d+)* (?:-\S+)?
        (?:[ ]\w+)? (?: [ ]release\w* (?:[ ]notes?)? )? {_END}
        """,
    ),
    # "Merge branch 'main'", "fixup! Add login"
    "written by git": Chore("merge !", r"^(?: merge[ ](?:branch|pull[ ]request|remote|tag) | fixup! | squash! )"),
}


def _by_clue(chores: Iterable[Chore]) -> _ByClue:
    found: dict[str, list[re.Pattern[str]]] = {}
    for chore in chores:
        pattern = verbose(chore.pattern, re.IGNORECASE)
        for clue in chore.clues.split():
            found.setdefault(clue, []).append(pattern)
    return list(found.items())


_ALL = _by_clue(CHORES.values())
_RESTYLING = _by_clue(chore for chore in CHORES.values() if chore.restyles)


def is_chore(subject: str) -> bool:
    """Tells whether a commit's subject announces a chore."""
    return _announces(subject, _ALL)


def is_restyling(subject: str) -> bool:
    """Tells whether a commit's subject announces a change of style or order, and of nothing else."""
    return _announces(subject, _RESTYLING)


def _announces(subject: str, chores: _ByClue) -> bool:
    lowered = subject.lower()
    suspected = [pattern for clue, patterns in chores if clue in lowered for pattern in patterns]
    return any(pattern.search(subject) for pattern in suspected)
