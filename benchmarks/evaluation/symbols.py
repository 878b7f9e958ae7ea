"""Is a method's whole history found, and its origin?"""

from collections import Counter

from evaluation.common import git, labelled, share
from gitwhy.cache.memo import Memo
from gitwhy.cache.recovery import using_cache
from gitwhy.deadline import Deadline
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.source.symbols.names import named
from gitwhy.source.symbols.outline import symbols_of
from gitwhy.tracing.symbols.history import SymbolTracer


def report(options):
    pooled = {"git log -L": Counter(), "git why": Counter()}
    for folder, cases in labelled(options.cases / "symbols", "symbols.jsonl"):
        clone = options.clones and options.clones / folder.name
        if not clone or not clone.exists():
            print(f"  skipped {folder.name}: --clones has no clone of it")
            continue
        print(f"  {folder.name}")
        for tool, trace in (("git log -L", line_log), ("git why", traced)):
            tally = Counter()
            for case in cases:
                commits, origin = trace(clone, case)
                tally.update(score(case, commits, origin))
                if options.misses and trace is traced:
                    print_miss(case, commits, origin)
            pooled[tool].update(tally)
            print(f"    {tool}: {summary(tally)}")
    for tool, tally in pooled.items():
        print(f"  {tool}: {summary(tally)}")


def line_log(clone, case):
    """The commits that git lists for the method's lines, and the last of them as the origin."""
    lines = f"-L{case['line']},{case['end']}:{case['file']}"
    commits = git(clone, "log", "--no-patch", "--format=%H", lines, case["commit"]).split()
    return commits, commits[-1]


def traced(clone, case):
    """The commits of the method's history, and its origin."""
    repo, deadline = Repository(str(clone)), Deadline(None)
    content = repo.git.run("cat-file", "blob", f"{case['commit']}:{case['file']}")
    overloads = named(symbols_of(case["file"], content), case["name"])
    symbol = min(overloads, key=lambda each: abs(each.end - case["end"]))

    def trace(cache):
        history = History(repo, cache, case["commit"], deadline)
        history.read_all_changes()
        return SymbolTracer(repo, history, Memo(cache, deadline, repo), deadline).trace(case["file"], content, symbol)

    found = using_cache(repo.common_dir, trace)
    return [step.commit.oid for step in found.steps], found.introduced and found.introduced.commit.oid


def score(case, commits, origin):
    wanted = set(case["commits"])
    right = len(wanted.intersection(commits))
    return {
        "right": right,
        "found": len(commits),
        "wanted": len(wanted),
        "origin": int(origin == case["introduced"]),
        "cases": 1,
    }


def summary(tally):
    return (
        f"precision {share(tally['right'], tally['found'])}, recall {share(tally['right'], tally['wanted'])}, "
        f"origin {share(tally['origin'], tally['cases'])}"
    )


def print_miss(case, commits, origin):
    extra, lacking = set(commits) - set(case["commits"]), set(case["commits"]) - set(commits)
    if extra or lacking or origin != case["introduced"]:
        verdict = "right" if origin == case["introduced"] else f"{origin}, not {case['introduced']}"
        print(f"    {case['file']}:{case['name']}: {len(extra)} extra, {len(lacking)} lacking, origin {verdict}")
