"""Does a question about some lines find the commit that made them behave that way?"""

import json
import re
from collections import Counter

from evaluation.common import Ranks, git, labelled
from gitwhy.cache.memo import Memo
from gitwhy.cache.recovery import using_cache
from gitwhy.deadline import Deadline
from gitwhy.git.objects import Tree, read_blob
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.history.significance import ignored_revisions
from gitwhy.limits import SOURCE_BYTES
from gitwhy.tracing.lines.trace import trace_lines

DEPTH = 3
OURS = "git why"


def by_blame(clone, tip, case):
    """Returns the commits that blame names, the one with the most lines first."""
    lines = f"-L{case['start']},{case['end']}"
    listed = git(clone, "blame", "--porcelain", "-w", "-M", "-C", "-C", lines, tip, "--", case["file"])
    return [oid for oid, _ in Counter(re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+", listed)).most_common()]


def by_log(clone, tip, case):
    """Returns the commits that `git log -L` lists, newest first."""
    listed = git(clone, "log", "--no-patch", "--format=%H", f"-L{case['start']},{case['end']}:{case['file']}", tip)
    return re.findall(r"(?m)^[0-9a-f]{40,64}$", listed)


def by_tracing(clone, tip, cases):
    """Returns for each case the commits that a trace credits, the origin first."""
    repo = Repository(str(clone))

    def trace_all(cache):
        deadline, tree = Deadline(None), Tree(repo, tip)
        history, memo = History(repo, cache, tip, deadline), Memo(cache, deadline, repo)
        ignored = ignored_revisions(repo, tree)
        found = []
        for case in cases:
            path, lines = case["file"], (case["start"], case["end"])
            content = read_blob(repo, tree.files[path].oid, SOURCE_BYTES)
            trace = trace_lines(repo, history, memo, deadline, path, content, lines, ignored=ignored)
            found.append([credit.commit for credit in trace.commits])
        return found

    try:
        return using_cache(repo.common_dir, trace_all)
    finally:
        repo.git.close()


def report(options):
    pooled = {}
    for folder, cases in labelled(options.cases / "lines", "fences.jsonl"):
        clone = options.clones and options.clones / folder.name
        if not clone or not clone.exists():
            print(f"  skipped {folder.name}: --clones has no clone of it")
            continue
        tip = json.loads((folder / "SOURCE").read_text(encoding="utf-8"))["commit"]
        logged = [by_log(clone, tip, case) for case in cases]
        ways = {
            "git blame -w -M -C -C": [by_blame(clone, tip, case) for case in cases],
            "git log -L, newest first": logged,
            "git log -L, oldest first": [commits[::-1] for commits in logged],
            OURS: by_tracing(clone, tip, cases),
        }
        print(f"  {folder.name}")
        for way, answers in ways.items():
            ranks = Ranks(DEPTH)
            for case, found in zip(cases, answers, strict=True):
                ranks.add(found, case["answers"])
                pooled.setdefault(way, Ranks(DEPTH)).add(found, case["answers"])
            print(f"    {way}: {ranks}")
        for case, found in zip(cases, ways[OURS], strict=True):
            if options.misses and set(found[:1]).isdisjoint(case["answers"]):
                named = " ".join(oid[:8] for oid in found[:DEPTH])
                print(f"    missed {case['file']}:{case['start']}: {named}, not {case['answers'][0][:8]}")
    print("  pooled")
    for way, ranks in pooled.items():
        print(f"    {way}: {ranks}")
