"""Does the text answer about some lines quote their reason and name its issue, all within one screen?"""

import re
import textwrap

from evaluation.common import OURS, Scores, cloned_cases, git, share, source_commit, text_answer
from evaluation.lines import BLAME, by_blame, target_of

SCREEN_LINES = 30


def report(options):
    """Prints how often the labelled quote and reference are shown. An answer that is too long shows neither."""
    scores = Scores(_summary)
    for folder, clone, cases in cloned_cases(options, "lines", "fences.jsonl"):
        commit = source_commit(folder)
        for case in cases:
            if options.baselines:
                message = git(clone, "show", "--no-patch", "--format=medium", by_blame(clone, commit, case)[0])
                scores.add(f"{BLAME}, then git show", _score(case, message))
            text = text_answer(clone, commit, target_of(case))
            scores.add(OURS, _score(case, text))
            if options.misses:
                _print_miss(case, text)
        scores.print_repository(folder.name)
    scores.print_all()


def _fits(text):
    return 0 < len(text.splitlines()) <= SCREEN_LINES


def _quotes(text, quote):
    """Returns whether the text holds the quote, whatever its case and wherever its lines are broken."""
    return "".join(quote.lower().split()) in "".join(text.lower().split())


def _refers_to(text, number):
    """Returns whether the text names an issue as in #12, GH-12, issue 12 or a link. A bare number may be a line's."""
    before = r"#|\bgh-|\b(?:issues?|pull|pr|bugs?)[ /-]|[?&]id="
    return bool(re.search(rf"(?:{before}){re.escape(number)}\b", text, re.IGNORECASE))


def _score(case, text):
    quote, reference, fits = case["quote"], case["reference"], _fits(text)
    return {
        "cases": 1,
        "fitting": fits,
        "quotes": bool(quote),
        "quoted": bool(fits and quote and _quotes(text, quote)),
        "references": bool(reference),
        "referred": bool(fits and reference and _refers_to(text, reference)),
    }


def _summary(counts):
    return (
        f"quote {share(counts['quoted'], counts['quotes'])}, "
        f"reference {share(counts['referred'], counts['references'])}, "
        f"fits {SCREEN_LINES} lines {share(counts['fitting'], counts['cases'])}"
    )


def _print_miss(case, text):
    faults = []
    if case["quote"] and not _quotes(text, case["quote"]):
        faults.append(f"lacks {case['quote']!r} ({case['reason_in']})")
    if case["reference"] and not _refers_to(text, case["reference"]):
        faults.append(f"lacks #{case['reference']}")
    if not _fits(text):
        faults.append(f"has {len(text.splitlines())} lines")
    if faults:
        print(f"    {target_of(case)}, from {case['answers'][0][:8]}, {' and '.join(faults)}")
        print(textwrap.indent(text, " " * 8))
