"""The words by which a sentence tells of harm, of a purpose, or merely of what was done."""

import re

from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import CAUSE, reason_strength

SECURITY = verbose(
    r"""\b(?: CVE-\d+ | GHSA- | vulnerab\w+ | security[ ](?:issue|fix|hole|risk|problem|bug|reason|flaw|concern)s?
    | exploit\w* | attack(?:s|ers?)? | injection | XSS | CSRF | SSRF | (?:Re)?DoS | denial[- ]of[- ]service | malicious
    | (?:path|directory)[ ]traversal | smuggling
    | leak\w*[ ](?:\w+[ ]){0,2}(?:credential|password|secret|token)s? )\b""",
    re.I,
)
HARM = verbose(
    r"""\b(?: crash\w* | segfault\w* | SIGSEGV | panic(?:s|ked|king)? | deadlock\w* | hang(?:s|ing)? | races? | racy
    | leak\w* | (?:over|under)flow\w* | corrupt\w* | data[ ]loss | (?:infinite|endless|busy)[ ](?:loop|recursion)\w*
    | use[- ]after[- ]free | double[- ](?:free|close)\w* | out[- ]of[- ](?:bounds?|memory) | undefined[ ]behaviou?r
    | null[- ](?:pointer|deref)\w* | NPE | regress\w+ )\b""",
    re.I,
)
TROUBLE = verbose(
    r"""\b(?: fail(?:s|ed|ing|ures?)? | br(?:eaks?|oke|oken|eakage) | wrong(?:ly)? | incorrect(?:ly)? | bugs? | buggy
    | mistaken(?:ly)? | erroneous(?:ly)? | accidental(?:ly)? | unexpected(?:ly)? | spurious(?:ly)? | silently
    | slow(?:er|down)? | fast(?:er|est) | confus\w+ | (?:timed|times|timing)[ ]out | (?-i:\w+(?:Error|Exception))
    | (?:does|did|would|was|is|could)(?:n't|[ ]not) | won't | stuck | lost | previously | used[ ]to )\b""",
    re.I,
)
_PURPOSE = verbose(
    r"""\b(?: fix(?:e[sd])? | avoid\w* | prevent\w* | work[- ]?around | ensure[sd]? | make[ ]sure | guard | protect
    | since | so | when | unless | may | must | should | only | don't | do[ ]not | never
    | correctly | properly | compat\w* | handle[sd]? | speed[ ]up | performance | optimi[sz]\w+ )\b""",
    re.I,
)
_DEED = verbose(
    r"""(?: [\w/.-]+(?:\([^)]*\))?!?:[ ] | (?:this|the)[ ](?:commit|patch|pr|change)[ ]
      | (?:also|now|and),?[ ] | I[ ] )*
    (?: add | updat | remov | renam | mov | chang | bump | creat | delet | refactor | clean | implement | merg | us
      | introduc | replac | convert | improv | enabl | disabl | support | test | document | tweak | adjust | drop | fix
      | mak | simplif | extract | rewrit | reword | see )
    (?: e | es | ed | s | y | ies | ied | ing )? \b""",
    re.I,
)
_ONLY_A_FIX = pattern(r"(?i)\b(?:fix(?:e[sd])?|bugs?)\b")
_FEWEST_WORDS = 4
_FEW_WORDS = 6


def explaining(text: str) -> int:
    """Returns how plainly the text gives a reason: 0 for no sign of one, `CAUSE` or more for a cause or a harm."""
    harm = CAUSE if SECURITY.search(text) or HARM.search(text) else 0
    return min(reason_strength(text), CAUSE + 1) + max(harm, bool(TROUBLE.search(text)))


def tells_a_deed(sentence: str) -> bool:
    """Returns whether the sentence opens by saying what was done, as in "Also rename the helper"."""
    return bool(_DEED.match(sentence))


def title_explains(title: str) -> bool:
    """Returns whether one line, such as a subject or a changelog's entry, names a problem or a purpose."""
    words = re.sub(r"\(?[#!]\d+\)?|^\S+: ", "", title).split()
    # "Fix a bug in the parser" gives no reason, and "Fix the column of a match that spans lines" does.
    if explaining(title) >= CAUSE or len(words) > _FEW_WORDS:
        return bool(explaining(title) or _PURPOSE.search(" ".join(words)))
    rest = _ONLY_A_FIX.sub("", " ".join(words))
    return len(words) >= _FEWEST_WORDS and bool(explaining(rest) or _PURPOSE.search(rest))
