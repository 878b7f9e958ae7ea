"""The passages of a file that stand under a comment which warns against changing them, or says why they are there."""

import re
from collections.abc import Sequence

from gitwhy.source import rationale
from gitwhy.source.comments import Comment, comments_of
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import shorten
from gitwhy.text.reason_phrases import ENDS_TITLE, any_phrase
from gitwhy.tracing.reasons.passages import follows_code, is_documentation
from gitwhy.tracing.reasons.reading import text_lines
from gitwhy.tracing.reasons.reason import Finding, Source
from gitwhy.tracing.reasons.remarks import is_prose
from gitwhy.tracing.reasons.signals import HARM, SECURITY, TROUBLE

_FORBIDS = verbose(
    r"""\b (?: do[ ]not | don't | never | must[ ]not[ ]be ) [ ]
    (?: remove | delete | change | touch | reorder | move | inline | simplify | lower | raise ) d?
    (?= [ ](?: this | these | it\b | the[ ](?:following|next|line|order) | [-–—] ) | [.:!,] | $ )""",
    re.I,
)
_INSISTS = verbose(
    r"""\b(?: (?:this|these) [ ] (?:\w+[ ])? (?: must | ha(?:s|ve)[ ]to | needs?[ ]to ) [ ]
        (?: stay | remain | come | happen | be[ ](?:done|kept|first|last) )
    | order(?:ing)?[ ](?:here[ ])?(?:matters|is[ ](?:important|significant))
    | (?:looks?|seems?)[ ](?:redundant|unused|unnecessary|odd) | load[- ]bearing )""",
    re.I,
)
_CONSEQUENCE = pattern(r"(?i)\b(?:may|might|can|could|would|will) (?:cause|lead to|result in|break|trigger)\b")
_ON_PURPOSE = verbose(
    r"""\b(?: work(?:s|ing)?[- ]?around | deliberate(?:ly)? | intentional(?:ly)? | on[ ]purpose | purpose(?:ful)?ly
    | hack | kludge | quirk | (?:a|known)[ ]bug[ ]in | buggy | backwards?[- ]compat\w* )\b""",
    re.I,
)
_OR_ELSE = verbose(
    r"""\b(?: without[ ](?:this|it) | or[ ]else | lest | if[ ]we[ ](?:do|did)(?:n't|[ ]not)
    | fail(?:ing|ure)[ ]to[ ]do
    | otherwise\b[^.]{0,80}\b(?:would|will|may|might|could|can) | (?:would|will|may|might|could)[ ]otherwise )\b""",
    re.I,
)
_PREVENTS = pattern(r"(?i)\b(?:avoids?|avoiding|prevents?|preventing|guards? against|protects? (?:against|from))\b")
_BECAUSE = pattern(rf"{any_phrase(ENDS_TITLE)}|\bso we\b", re.I)
_OUTSIDE = verbose(
    r"""https?:// | (?<!\w)\#\d{2,} | \bRFC[ ]?\d | \b(?:some|old(?:er)?|certain|broken)[ ](?:\w+[ ])?
    (?:server|client|browser|platform|system|version|compiler|kernel|implementation|proxie)s\b""",
    re.I,
)
_SHOUTS = pattern(r"\b(?:WARNING|IMPORTANT|CAUTION|DANGER|SECURITY|BEWARE|MUST)\b|^(?i:warning|important|caution):")
_UNFINISHED = pattern(r"^\W*(?:TODO|FIXME)\b")
# Each sign counts once. No common one is enough alone.
_SIGNS = (
    (_FORBIDS, 5),
    (_INSISTS, 4),
    (SECURITY, 3),
    (_ON_PURPOSE, 3),
    (_OR_ELSE, 3),
    (HARM, 2),
    (_PREVENTS, 2),
    (_SHOUTS, 2),
    (_CONSEQUENCE, 2),
)
# These count one each. All together are not enough, so they are only looked for beside a stronger sign.
_WEAK_SIGNS = (_BECAUSE, TROUBLE, _OUTSIDE)
_ENOUGH = 4
_MARKED = 8
# A longer comment is an essay on a design, in which such words turn up by chance.
_MOST_COMMENT_LINES = 16
_MOST_CODE_LINES = 12
_REASON_CHARACTERS = 400
_MOST_STATEMENTS = 3
_IMPORT = pattern(r"\s*(?:import|from|use|using|require|#\s*include)\b")


def warned_passages(path: str, content: bytes) -> list[Finding]:
    """Returns them in the order of the file."""
    lines = text_lines(content)
    comments = comments_of(path, content) if lines else []
    starts = {comment.line for comment in comments if not follows_code(comment, lines)}
    found = []
    for comment in comments:
        strength = _strength(comment)
        if strength < _ENOUGH:
            continue
        reason = shorten(comment.text, _REASON_CHARACTERS)
        if comment.line not in starts:
            found.append(Finding(comment.line, comment.end, reason, Source.COMMENT, strength))
        elif (end := _end_of_code_under(comment, lines, starts)) and not _is_for_callers(comment, lines):
            found.append(Finding(comment.line, end, reason, Source.COMMENT, strength))
    return found


def _strength(comment: Comment) -> int:
    if rationale.marked([comment]):
        return _MARKED
    if len(comment.lines) > _MOST_COMMENT_LINES or not is_prose(comment) or _UNFINISHED.match(comment.text):
        return 0
    text = comment.text
    strength = sum(weight for sign, weight in _SIGNS if sign.search(text))
    return strength + sum(1 for sign in _WEAK_SIGNS if sign.search(text)) if strength else 0


def _is_for_callers(comment: Comment, lines: Sequence[str]) -> bool:
    """Returns whether the comment documents a definition or heads a section, and forbids nothing."""
    is_heading = _depth(lines[comment.line - 1]) == 0 and not lines[comment.end].strip()
    if is_heading or is_documentation(comment, lines):
        return not (_FORBIDS.search(comment.text) or rationale.marked([comment]))
    return False


def _end_of_code_under(comment: Comment, lines: Sequence[str], comment_starts: set[int]) -> int | None:
    """Returns the last line of the few statements that follow, up to a gap, the next comment or the block's end."""
    following = enumerate(lines[comment.end : comment.end + 2], comment.end + 1)
    first = next((number for number, line in following if line.strip()), None)
    if first is None or first in comment_starts or _depth(lines[first - 1]) < _depth(lines[comment.line - 1]):
        return None
    depth, last = _depth(lines[first - 1]), first
    statements_left = 0 if _IMPORT.match(lines[first - 1]) else _MOST_STATEMENTS - 1
    for line in lines[first : first + _MOST_CODE_LINES - 1]:
        is_level = _depth(line) == depth
        statements_left -= is_level and line.lstrip()[:1].isalpha()
        if not line.strip() or _depth(line) < depth or statements_left < 0 or (is_level and last + 1 in comment_starts):
            break
        last += 1
    return last


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
