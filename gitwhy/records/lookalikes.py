"""Recognises tickets, plans, reports and stubs. They often have a status and a number, but are not records."""

import re
from collections.abc import Sequence

from gitwhy.text.patterns import pattern, verbose

_KINDS = r"""(?: plans? | specs? | specification | roadmap | reports? | summary | checklist | audit | review | analysis
               | verification | assessment | notes | tasks? | tickets? | progress | status | tracker | handoff
               | runbook | guide | evidence | appendix | changelog )"""
# "ADR-12-implementation-plan", "ADR verification report (2024)", "plan-for-adr-12"
_NAMED_FOR_ITS_KIND = verbose(
    rf"""
    (?<![a-z]) {_KINDS} [\W\d_]* $
  | ^ [\W\d_]* (?:[a-z]+[\W_])? {_KINDS} (?: [ ]?: | [\W_]+ (?:(?:for|of|on|to[\W_]implement)[\W_]+)? adr(?![a-z]) )
    """,
    re.I,
)
_TICKET = pattern(r"(?:task|ticket|issue|story|bug|epic|todo|pr)[-_ #]*\d", re.I)
_PLANNING_FOLDER = verbose(
    r"""
    (?:^|/) [._]?
    (?: backlog | tasks? | tickets? | issues? | stories | epics? | todos? | sprints? | milestones?
      | (?:\w+[-_])? plans? | planning | roadmaps? | reports? | reviews? | audits?
      | specs? | meetings? | post-?mortems? )
    (?:/|$)
    """,
    re.I,
)
_INCLUDE = verbose(r"""
    \s* (?: \.\.[ ]+ (?:literal|md)?include:: | include::                   # reStructuredText, AsciiDoc
          | \{%-?[ ]*include | \{\{[<%#][ ]*(?:include|readfile)            # Jekyll, Hugo, mdBook
          | -+8<-+ | \{! | `{3,}\{include\} | <!--[ ]*@include )            # MkDocs, MyST, VitePress
""")
_AROUND_AN_INCLUDE = verbose(r"\s* (?: $ | :[\w-]+: | \.\.[ ]_ | `{3,}\s*$ | [-=#*~^]{3,}\s*$ )")
_MOST_STUB_LINES = 30


def is_named_for_another_kind(name: str) -> bool:
    """Returns whether a file's name or its title calls it a ticket, a plan, a report or the like."""
    return bool(_TICKET.match(name) or _NAMED_FOR_ITS_KIND.search(name))


def is_ticket(name: str) -> bool:
    """Returns whether a name opens with a ticket's number, as `task-12` does."""
    return bool(_TICKET.match(name))


def is_planning_folder(folder: str) -> bool:
    """Returns whether a folder, or one above it, is for tickets, plans or reports."""
    return bool(_PLANNING_FOLDER.search(folder))


def is_stub(lines: Sequence[str]) -> bool:
    """Returns whether a document is only an instruction to include another, with a title at most."""
    if len(lines) > _MOST_STUB_LINES or not any(map(_INCLUDE.match, lines)):
        return False
    return sum(not (_INCLUDE.match(line) or _AROUND_AN_INCLUDE.match(line)) for line in lines) <= 1
