"""What kind of commit a message and its author make: noise, a revert, a fact, or a plain one."""

import re
from functools import lru_cache

from gitwhy.history.chores import is_chore
from gitwhy.history.commit import Kind
from gitwhy.history.message import FACT_TRAILERS, Message
from gitwhy.text.patterns import verbose

_BOT = verbose(
    r"\[bot\] | \b (?: bot | dependabot | renovate | greenkeeper | github.actions | semantic-release | weblate ) \b",
    re.IGNORECASE,
)
_REVERT = verbose(
    r"""
    (?: [\w./-]+ :[ ] )?  # the area, as in "http: revert …"
    (?: partial(?:ly)? [ ] )? revert(?:s|ed|ing)? (?: [ ] | $ )
    """,
    re.IGNORECASE,
)


def kind_of(message: Message, author: str, email: str) -> Kind:
    """Returns the kind of a commit. A stated fact is one whoever wrote it, and the revert of a chore is a chore."""
    if message.oversize:
        return Kind.OVERSIZE
    for key, value in message.trailers:
        if key in FACT_TRAILERS and value:
            return Kind.FACT
    if _is_bot(author, email):
        return Kind.NOISE
    if message.reverts or _REVERT.match(message.subject):
        reverted_subject = message.subject.partition('"')[2].rstrip('"')
        return Kind.NOISE if is_chore(reverted_subject) else Kind.REVERT
    return Kind.NOISE if is_chore(message.subject) else Kind.PLAIN


@lru_cache(maxsize=10_000)
def _is_bot(author: str, email: str) -> bool:
    return bool(_BOT.search(f"{author} {email}"))
