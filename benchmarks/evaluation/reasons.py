"""Given the commit that wrote some lines, is their reason quoted, and is its issue among the first references?"""

import json
import re
import textwrap
import time
from collections import Counter
from contextlib import closing

from evaluation.common import git, labelled, share
from gitwhy.cache.database import Cache
from gitwhy.cache.memo import Memo
from gitwhy.deadline import Deadline
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.tracing.reasons.finder import ReasonFinder
from gitwhy.tracing.reasons.reading import Reader
from gitwhy.tracing.reasons.reason import Passage

LINES = 12
COLUMNS = 95
LINES_FOR_WHAT_CAME_WITH = 2
REFERENCES = 3


def shown(subject, reason):
    """The lines that an answer has room for: the subject, the quotes, and what else came with the commit."""
    lines = textwrap.wrap(subject, COLUMNS)
    for quote in reason.quotes:
        if quote.text != subject:
            lines += textwrap.wrap(f"{quote.kind}: {quote.line}", COLUMNS, break_on_hyphens=False)
    for each in reason.unquoted:
        lines += textwrap.wrap(f"{each.kind}: {each.line}", COLUMNS, break_on_hyphens=False)[:LINES_FOR_WHAT_CAME_WITH]
    return lines[:LINES]


def holds(text, quote):
    return "".join(quote.lower().split()) in "".join(text.lower().split())


def reasons_in(clone, tip, cases):
    """Each case with its first labelled commit and the reason found, from an empty memo."""
    repo, deadline = Repository(str(clone)), Deadline(None)
    with closing(repo.git), closing(Cache(f"{repo.common_dir}/gitwhy")) as cache:
        history = History(repo, cache, tip, deadline)
        finder = ReasonFinder(Reader(repo, Memo(cache.scratch(), deadline, repo), deadline), history)
        for case in cases:
            lines = git(clone, "show", f"{tip}:{case['file']}").split("\n")[case["start"] - 1 : case["end"]]
            seq = history.number(case["answers"][0])
            commit = history.commits([seq])[seq]
            started = time.process_time()
            reason = finder.reason_for(commit, Passage(case["file"], text="\n".join(lines)))
            yield case, commit, reason, time.process_time() - started


def report(options):
    total, seconds = Counter(), []
    for folder, cases in labelled(options.cases / "lines", "fences.jsonl"):
        clone = options.clones and options.clones / folder.name
        if not clone or not clone.exists():
            print(f"  skipped {folder.name}: --clones has no clone of it")
            continue
        counts = Counter()
        tip = json.loads((folder / "SOURCE").read_text())["commit"]
        for case, commit, reason, spent in reasons_in(clone, tip, cases):
            seconds.append(spent)
            text = "\n".join(shown(commit.subject, reason))
            ids = [reference.id for reference in reason.references[:REFERENCES]]
            found = {
                "quote": case["quote"] and holds(text, case["quote"]),
                "reference": case["reference"] and any(re.search(rf"(?<!\d){case['reference']}$", i) for i in ids),
            }
            for measure, is_found in found.items():
                counts[measure] += bool(case[measure])
                counts[measure, "found"] += bool(is_found)
                if case[measure] and not is_found and getattr(options, "misses", False):
                    print(f"    missed {case[measure]!r} in {commit.oid[:10]} {ids}\n{textwrap.indent(text, ' ' * 6)}")
        print(f"  {folder.name}: {_figures(counts)}")
        total += counts
    if seconds:
        print(f"  all: {_figures(total)}; median {sorted(seconds)[len(seconds) // 2]:.3f} s of CPU in Python")


def _figures(counts):
    return ", ".join(f"{name} {share(counts[name, 'found'], counts[name])}" for name in ("quote", "reference"))
