"""The passages of a file that came from a fix, a revert or a security change whose message gives the reason."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit, Kind
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import CAUSE
from gitwhy.tracing.reasons.quoting import select
from gitwhy.tracing.reasons.reading import messages_of, text_lines
from gitwhy.tracing.reasons.reason import Finding, Source
from gitwhy.tracing.reasons.signals import HARM, SECURITY, explaining
from gitwhy.tracing.reasons.statements import body_of
from gitwhy.tracing.reasons.topic import topic_of

MOST_MESSAGES = 40
# A commit that left more than this is a feature or a rewrite, and its message isn't about any one passage.
_MOST_FILES = 8
_FEW_FILES = 2
_MOST_LINES = 40
_MOST_PASSAGES = 3
# Lines of one commit with no more than this between them are one passage.
_GAP = 3
_REASON_CHARACTERS = 300
# On the scale of a comment's strength.
_SECURITY_FIX = 7
_HARM_FIX = 5
_REVERT = 5
_EXPLAINED_FIX = 4
_ABOUT_THE_CODE = 0.25
_FIX = pattern(r"(?i)\b(?:(?:bug|hot)?fix\w*|avoid|prevent|guard|protect|work ?around|don't|do not|never|reject)\b")
_FEATURE = pattern(r"(?i)(?:feat|perf)\b|(?:\S+: )?(?:add|implement|introduce|support|optimi[sz]e|improve|better)")
_GUARD = pattern(r"(?i)\b(?:if|elif|unless|catch|except|rescue|finally|defer|assert\w*|min|max|\w*lock)\b")
_NOT_OF_BEHAVIOUR = verbose(
    r"""^(?: docs? | tests? | ci | chore | style | refactor | build )\b
    | \b(?: typos? | comments? | docs? | docstrings? | documentation | javadocs? | wording | style | tidy\w*
        | lint\w* | warnings? | flake8 | mypy | clippy | typing | type[ ](?:hints?|annotations?)
        | clean[- ]?ups? | refactor\w* | renam\w+ | simplif\w+ )\b""",
    re.I,
)
# "We have not found it a security problem", "it's not a leak".
_DENIAL = pattern(r"(?i)(?:\bnot|n't)(?: \w+){0,2} an? (?:\w+ )?(?:security \w+|vulnerab\w+|leak|regression)")
# A long message touches on many things, so a harm that its subject doesn't announce may be any aside.
_SHORT_MESSAGE = 800
_LONGEST_LINE = 300
# An empty line, a comment, an import, or only brackets.
_NOT_BEHAVIOUR = verbose(
    r"""(?: [\W_]*$ | // | /?\*[ /*] | \#(?![a-z\[]) | --[ ] | "{3} | (?:import|use|using|from|\#include)[ ]
    | \#?(?:end|endif|else|try|pass|return|break)\W*$ )""",
)


def fixed_passages(repo: Repository, content: bytes, origins: Sequence[Commit | None]) -> Iterator[Finding]:
    """Yields the main passage of each such commit. Only the likeliest `MOST_MESSAGES` are read, and no diff."""
    indexes: dict[Commit, list[int]] = defaultdict(list)
    for index, commit in enumerate(origins):
        if commit is not None:
            indexes[commit].append(index)
    narrow = [commit for commit, own in indexes.items() if len(own) <= _MOST_LINES and may_be_a_fix(commit)]
    likeliest = sorted(narrow, key=_promise, reverse=True)[:MOST_MESSAGES]
    messages = messages_of(repo, (commit.oid for commit in likeliest))
    fixes = [commit for commit in likeliest if is_fix(commit, messages[commit.oid])]
    lines = text_lines(content) if fixes else []
    for commit in fixes:
        passages = _passages(indexes[commit], lines)
        if not passages or len(passages) > _MOST_PASSAGES:
            continue
        passage = max(passages, key=lambda run: (any(_GUARD.search(lines[index]) for index in run), len(run)))
        code = "\n".join(lines[index] for index in passage)
        # Of a wider commit, a stray line is more often what is left of it than the fix itself.
        if len(passage) == 1 and not _GUARD.search(code) and (commit.width > _FEW_FILES or len(passages) > 1):
            continue
        strength, reason = judge(commit, messages[commit.oid], code)
        if strength:
            yield Finding(passage[0] + 1, passage[-1] + 1, reason, Source.MESSAGE, strength)


def may_be_a_fix(commit: Commit) -> bool:
    """Returns whether a commit is narrow, and says enough to be worth reading."""
    if commit.kind == Kind.NOISE or commit.width > _MOST_FILES or commit.is_boundary:
        return False
    says_something = commit.weight > 0 or commit.kind == Kind.FACT or gravity_of(commit.subject) > 0
    return says_something and is_about_behaviour(commit.subject)


def _promise(commit: Commit) -> tuple[int, bool, int, tuple[int, str]]:
    """Returns a key by which the commits likeliest to be grave fixes sort last, from what is known without reading."""
    is_fix = commit.kind in (Kind.REVERT, Kind.FACT) or bool(_FIX.search(commit.subject))
    return gravity_of(commit.subject), is_fix, commit.weight, commit.order


def is_fix(commit: Commit, message: str) -> bool:
    """Returns whether a commit mends or undoes something, by its whole message."""
    if commit.kind in (Kind.REVERT, Kind.FACT) or _FIX.search(commit.subject) or gravity_of(commit.subject):
        return True
    if gravity_of(message) == _SECURITY_FIX:
        return True
    if len(message) > _SHORT_MESSAGE or _FEATURE.match(commit.subject):
        return False
    return bool(gravity_of(message) and _FIX.search(message))


def says_fix(text: str) -> bool:
    """Returns whether a text announces that something is fixed or kept from happening."""
    return bool(_FIX.search(text))


def announces_a_feature(subject: str) -> bool:
    """Returns whether a commit says that it adds or improves something."""
    return bool(_FEATURE.match(subject))


def is_about_behaviour(subject: str) -> bool:
    """Returns False for a commit that announces tidying, tests or documentation."""
    return not _NOT_OF_BEHAVIOUR.search(subject)


def gravity_of(text: str) -> int:
    """Returns how grave the harm is that a text names, on the scale of a comment's strength; 0 if it names none."""
    text = _DENIAL.sub("", text)
    if SECURITY.search(text):
        return _SECURITY_FIX
    harms = [harm.lower() for harm in HARM.findall(text)]
    if all(harm.startswith("regress") for harm in harms):
        return _EXPLAINED_FIX if harms else 0
    return _HARM_FIX


def _passages(indexes: Sequence[int], lines: Sequence[str]) -> list[list[int]]:
    """Returns the runs of these lines, counting only those that do something."""
    runs: list[list[int]] = []
    previous = 0
    for index in indexes:
        if not runs or index - previous > _GAP + 1:
            runs.append([])
        if index < len(lines) and not _NOT_BEHAVIOUR.match(lines[index].strip()[:_LONGEST_LINE]):
            runs[-1].append(index)
        previous = index
    return [run for run in runs if run]


def judge(commit: Commit, message: str, code: str) -> tuple[float, str]:
    """Returns how grave the fix is and its reason, or 0 if it states none. Only the words that are shown count."""
    said = select(commit.subject, body_of(message), topic_of((code, 1.0)), _REASON_CHARACTERS)
    quote = said.text if said and said.explains else ""
    bonus = _ABOUT_THE_CODE if said and said.is_about else 0.0
    if gravity_of(quote) >= max(gravity_of(commit.subject), 1):
        return gravity_of(quote) + bonus, quote
    gravity = gravity_of(commit.subject)
    if gravity and quote:
        return gravity + bonus, f"{commit.subject} […] {quote}"
    # A bare "Fix a crash" is reason enough for a check, but not for just any line. "Fix a regression" is none.
    if gravity == _SECURITY_FIX or (gravity == _HARM_FIX and _GUARD.search(code)):
        return gravity, commit.subject
    if quote and commit.kind in (Kind.REVERT, Kind.FACT):
        return _REVERT + bonus, quote
    if bonus and _FIX.search(commit.subject) and explaining(quote) >= CAUSE:
        return _EXPLAINED_FIX + bonus, quote
    return 0, ""
