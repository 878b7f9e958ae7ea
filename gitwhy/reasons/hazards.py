"""Gathers what a maintainer might warn of in a file: its comments, and the commits whose code is still there."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gitwhy.cache.cached import cached
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.reasons.files import comments_in
from gitwhy.reasons.judge import Rated, Task, rate, trimmed
from gitwhy.reasons.passage import Features, FileText, Passage, Tied
from gitwhy.reasons.quotes import Quote, runs_of, sentences_of
from gitwhy.reasons.sources.changelogs import added_entries
from gitwhy.reasons.sources.messages import message_passages
from gitwhy.reasons.threads.hazards import descriptions_of, reviewed_reasons
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.ties import commit_features
from gitwhy.source.rationale import MARKERS
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import is_document, is_generated_or_vendored, is_test
from gitwhy.text.patterns import pattern, verbose
from gitwhy.tracing.lines.surviving import Run

_ADVISORY = pattern(r"\b(?:CVE-\d{4}-\d+|(?i:ghsa)\W{1,2}\w{4}-\w{4}-\w{4})")
GRAVE = pattern(r"(?i)\b(?:CVE-\d|security|vulnerab|exploit|attack|malicious|ReDoS|XSS|CSRF|SSRF|traversal|regress)")
"""The words of a security fix or a regression, which come first among cautions."""
# Chances, by a sentence's words alone.
_POSSIBLE_REASON, _POSSIBLE_HAZARD, _LIKELY_HAZARD, _SURE_HAZARD = 0.3, 0.09, 0.2, 0.5
_TO_THE_POINT = 0.5
"""A brief has room for one sentence of a caution, so it is trimmed more than a reason is."""
_SAME_OPENING = 80
_MOST_COMMITS = 150
_MOST_COMMENTS = 600
_PASSAGES_OF_A_COMMIT = 6
_LINES_UNDER_A_COMMENT = 6
_GAP = 3
"""Lines of one commit with no more than this between them are one passage."""
_LONGEST_LINE = 300
GUARD = pattern(r"(?i)\b(?:if|elif|unless|catch|except|rescue|finally|defer|assert\w*|min|max|\w*lock)\b")
"""The words of code that tests for something, or cleans up."""
# An empty line, a comment, an import, or only brackets.
_NOT_BEHAVIOUR = verbose(
    r"""(?: [\W_]*$ | // | /?\*[ /*] | \#(?![a-z\[]) | --[ ] | "{3} | (?:import|use|using|from|\#include)[ ]
    | \#?(?:end|endif|else|try|pass|return|break)\W*$ )""",
)


@cached
def hazards_of(
    history: History, file: FileText, runs: Sequence[Run], commits: Sequence[Commit], library: Library | None = None
) -> list[Quote]:
    """Returns a file's hazards: security fixes and regressions first, then the likeliest. A commit is quoted once."""
    if is_document(file.path) or is_generated_or_vendored(file.path, file.content):
        return []
    found: dict[str, Quote] = {}
    rated = rate(Task.HAZARD, hazards_in(history, file, runs, commits, library))
    # Of a commit's passages, the one that names an advisory speaks for it.
    rated.sort(key=lambda each: not _ADVISORY.search(each.quote.text))
    for quote in filter(None, map(_if_a_hazard, rated)):
        found.setdefault(_author_of(quote) or quote.text[:_SAME_OPENING], quote)
    ranked = sorted(found.values(), key=lambda each: (not _had_an_advisory(each), not GRAVE.search(each.text)))
    return [each._replace(features={}) for each in ranked]


def _author_of(quote: Quote) -> str | None:
    """The commit whose own words these are. Those of its pull request count as such, since they are often the same."""
    return quote.tie if "source size" in quote.features and quote.passage.post else quote.passage.commit


def _if_a_hazard(rated: Rated) -> Quote | None:
    """A narrow commit scores well whatever it says, so its words must also warn, and words that plainly do suffice."""
    quote = rated.quote
    if _ADVISORY.search(quote.text):
        return quote
    reason, hazard = quote.features["surely a reason"], quote.features["surely a hazard"]
    warns = hazard >= _LIKELY_HAZARD or (hazard >= _POSSIBLE_HAZARD and reason >= _POSSIBLE_REASON)
    is_in_the_file = quote.passage.commit is None and quote.passage.post is None
    is_plain = is_in_the_file and (hazard >= _SURE_HAZARD or quote.text.startswith(MARKERS))
    is_plain |= bool(quote.features.get("revert")) and not quote.features["subject"]
    return (
        trimmed(quote, _TO_THE_POINT) if _had_an_advisory(quote) or is_plain or (warns and rated.score >= 0) else None
    )


def _had_an_advisory(quote: Quote) -> bool:
    return bool(quote.features.get("came with an advisory"))


def hazards_in(
    history: History, file: FileText, runs: Sequence[Run], commits: Sequence[Commit], library: Library | None = None
) -> Iterator[Quote]:
    """Yields the quotes that may warn of some lines. `runs` says which of the `commits` wrote each line."""
    lines, comments = text_lines(file.content), comments_in(history.repo, file)
    prose = {number for each in comments if each.end > each.line for number in range(each.line, each.end + 1)}
    writers = {number: run.commit for run in runs for number in range(run.start, min(run.end, len(lines)) + 1)}
    written: dict[str, list[int]] = defaultdict(list)
    for number, oid in writers.items():
        if number not in prose and not _NOT_BEHAVIOUR.match(lines[number - 1].strip()[:_LONGEST_LINE]):
            written[oid].append(number)
    alive = sorted((each for each in commits if each.oid in written), key=lambda each: (each.width, each.order))
    alive = alive[:_MOST_COMMITS]
    told = _told_by(history, alive, library)
    for commit in alive:
        passages = _passages(written[commit.oid])
        main = max(passages, key=lambda numbers: (_guards(lines, numbers[0], numbers[-1]), len(numbers)))
        work = {
            "lines left": math.log(len(written[commit.oid])),
            "one line left": len(written[commit.oid]) == 1,
            "places": math.log(len(passages)),
        }
        for passage, features in told[commit.oid]:
            yield from _quotes(passage, features | work, commit.oid, lines, (main[0], main[-1]))
    by_id = {commit.oid: commit for commit in commits}
    for comment in comments[:_MOST_COMMENTS]:
        features = {"indented": lines[comment.line - 1][:1].isspace(), "for callers": comment.is_for_callers}
        if writer := by_id.get(writers.get(comment.line, "")):
            features |= {"lines its commit left": math.log1p(len(written.get(writer.oid, ())))}
        yield from _quotes(comment, features, writers.get(comment.line), lines, _span_under(comment, lines))
    for passage, number in reviewed_reasons(library, file) if library else ():
        yield from _quotes(passage, {}, writers.get(number), lines, (number, number))


def _told_by(history: History, commits: Sequence[Commit], library: Library | None) -> Mapping[str, list[Tied]]:
    """Each commit's message, the entries that it added to a changelog, and the description of its pull request."""
    messages = message_passages(history.repo, (commit.oid for commit in commits))
    entries = added_entries(history, commits)
    tested = {each.commit.oid for each in history.changes_of([each.seq for each in commits]) if is_test(each.path)}
    told = {}
    for commit in commits:
        own, logged = messages[commit.oid], entries[commit.oid]
        described = descriptions_of(library, commit.oid) if library else []
        passages = [each for source in (own, logged, described) for each in source[:_PASSAGES_OF_A_COMMIT]]
        features = commit_features(commit) | {
            "with a test": commit.oid in tested,
            "entries added": math.log1p(len(logged)),
            "source size": math.log(len(own)),
            "came with an advisory": any(_ADVISORY.search(each.text) for each in passages),
        }
        told[commit.oid] = [(each, features | {"subject": each is own[0]}) for each in passages]
    return told


def _quotes(
    passage: Passage, features: Features, tie: str | None, lines: Sequence[str], span: tuple[int, int]
) -> Iterator[Quote]:
    told = sentences_of(passage)
    shared = features | {f"kind {passage.kind}": 1, "guard": _guards(lines, *span)}
    for run in runs_of(told):
        own = {"length": math.log1p(sum(map(len, told[run]))), "opens passage": run.start == 0}
        yield Quote(passage, tuple(told[run]), (0.0,) * len(told[run]), shared | own, tie, span)


def _guards(lines: Sequence[str], start: int, end: int) -> bool:
    """Whether some lines test for something, or clean up."""
    code = (line.strip()[:_LONGEST_LINE] for line in lines[start - 1 : end])
    return any(GUARD.search(line) and not _NOT_BEHAVIOUR.match(line) for line in code)


def _passages(numbers: Sequence[int]) -> list[list[int]]:
    found: list[list[int]] = []
    for number in numbers:
        if not found or number - found[-1][-1] > _GAP + 1:
            found.append([])
        found[-1].append(number)
    return found


def _span_under(comment: Passage, lines: Sequence[str]) -> tuple[int, int]:
    """A comment with the code that it stands at: its own line, or those below it up to a blank one."""
    end = comment.end
    if not comment.follows_code:
        while end < min(len(lines), comment.end + _LINES_UNDER_A_COMMENT) and any(map(str.isalnum, lines[end])):
            end += 1
    return comment.line, end
