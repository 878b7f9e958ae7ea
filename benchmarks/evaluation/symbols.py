"""Does a question about a method list its whole history, and name its origin?"""

import re

from evaluation.common import OURS, Scores, cloned_cases, git, json_answer, share


def report(options):
    """Prints the precision and recall of the commits in all histories together, and how often the origin is right."""
    scores = Scores(_summary)
    for folder, clone, cases in cloned_cases(options, "symbols", "symbols.jsonl"):
        for case in cases:
            if options.baselines:
                scores.add("git log -L", _score(case, *_by_line_log(clone, case)))
            commits, origin = _by_git_why(clone, case)
            scores.add(OURS, _score(case, commits, origin))
            if options.misses:
                _print_miss(case, commits, origin)
        scores.print_repository(folder.name)
    scores.print_all()


def _by_line_log(clone, case):
    """Returns the commits that git lists for the method's lines, and the last of them as the origin."""
    lines = f"-L{case['line']},{case['end']}:{case['file']}"
    listed = git(clone, "log", "--no-patch", "--format=%H", lines, case["commit"])
    commits = re.findall(r"(?m)^[0-9a-f]{40,64}$", listed)
    return commits, commits[-1]


def _by_git_why(clone, case):
    """Returns the commits of the method's history, and its origin or None."""
    answer = json_answer(clone, case["commit"], f"{case['file']}:{case['line']}", "--symbol", "--full")
    symbol = answer.get("symbol") or {}
    introduced = symbol.get("introduced") or {}
    return [row["commit"] for row in symbol.get("history", [])], introduced.get("commit")


def _score(case, commits, origin):
    """A case that has no `commits` counts only for its origin."""
    wanted, commits = (set(case["commits"]), commits) if "commits" in case else (set(), [])
    return {
        "cases": 1,
        "right": len(wanted.intersection(commits)),
        "found": len(commits),
        "wanted": len(wanted),
        "origin": origin == case["introduced"],
    }


def _summary(counts):
    return (
        f"precision {share(counts['right'], counts['found'])}, recall {share(counts['right'], counts['wanted'])}, "
        f"origin {share(counts['origin'], counts['cases'])}"
    )


def _print_miss(case, commits, origin):
    wanted = set(case.get("commits", commits))
    extra, lacking = set(commits) - wanted, wanted - set(commits)
    if extra or lacking or origin != case["introduced"]:
        verdict = "right" if origin == case["introduced"] else f"{origin}, not {case['introduced']}"
        print(f"    {case['file']}:{case['name']}: {len(extra)} extra, {len(lacking)} lacking, origin {verdict}")
