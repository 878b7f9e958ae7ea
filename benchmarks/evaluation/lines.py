"""Does a question about some lines name the commit that made them behave that way?"""

import re

from evaluation.common import OURS, Scores, blamed, cloned_cases, git, json_answer, share, source_commit

DEPTH = 3
BLAME = "git blame -w -M -C -C"


def report(options):
    """Prints how often a right commit is first, and how often it is among the first three."""
    scores = Scores(_summary)
    for folder, clone, cases in cloned_cases(options, "lines", "fences.jsonl"):
        commit = source_commit(folder)
        for case in cases:
            ways = _by_git(clone, commit, case) if options.baselines else {}
            rows = json_answer(clone, commit, target_of(case)).get("lines", {}).get("commits", [])
            ways[OURS] = [row["commit"] for row in rows]
            for way, found in ways.items():
                scores.add(way, _score(case, found))
            if options.misses and not _score(case, ways[OURS])["first"]:
                named = " ".join(oid[:8] for oid in ways[OURS][:DEPTH])
                print(f"    {target_of(case)} names {named or 'nothing'}, not {case['answers'][0][:8]}")
        scores.print_repository(folder.name)
    scores.print_all()


def target_of(case):
    """Returns a case's lines as they are typed after `git why`."""
    return f"{case['file']}:{case['start']}-{case['end']}"


def by_blame(clone, commit, case):
    """Returns the commits that blame names for a case's lines, the one with the most lines first."""
    return blamed(clone, commit, case["file"], "-C", f"-L{case['start']},{case['end']}")


def _by_git(clone, commit, case):
    """Returns the commits that each of git's own commands names, in its order."""
    listed = git(clone, "log", "--no-patch", "--format=%H", f"-L{case['start']},{case['end']}:{case['file']}", commit)
    logged = re.findall(r"(?m)^[0-9a-f]{40,64}$", listed)
    return {
        BLAME: by_blame(clone, commit, case),
        "git log -L, newest first": logged,
        "git log -L, oldest first": logged[::-1],
    }


def _score(case, found):
    is_right = [oid in case["answers"] for oid in found]
    return {"cases": 1, "first": any(is_right[:1]), "near": any(is_right[:DEPTH])}


def _summary(counts):
    return f"first {share(counts['first'], counts['cases'])}, top {DEPTH} {share(counts['near'], counts['cases'])}"
