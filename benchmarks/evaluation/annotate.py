"""Does `--annotate` on a whole file put the commit that made some lines behave that way beside them?"""

from collections import Counter

from evaluation.common import OURS, Scores, cloned_cases, json_answer, share, source_commit
from evaluation.lines import BLAME, by_blame, target_of


def report(options):
    """Prints how often a right commit is beside most of a case's lines, and how often beside any of them."""
    scores = Scores(_summary)
    for folder, clone, cases in cloned_cases(options, "lines", "fences.jsonl"):
        commit = source_commit(folder)
        for case in cases:
            if options.baselines:
                scores.add(BLAME, _score(case, by_blame(clone, commit, case)))
            found = _beside(case, json_answer(clone, commit, case["file"], "--annotate").get("passages", []))
            scores.add(OURS, _score(case, found))
            if options.misses and not _score(case, found)["most"]:
                print(f"    {target_of(case)} has {' '.join(oid[:8] for oid in found)}, not {case['answers'][0][:8]}")
        scores.print_repository(folder.name)
    scores.print_all()


def _beside(case, passages):
    """Returns the commits beside a case's lines, the one with the most lines first."""
    beside = (
        row["commit"]["commit"]
        for row in passages
        for line in range(case["start"], case["end"] + 1)
        if row["commit"] and row["start"] <= line <= row["end"]
    )
    return [oid for oid, _ in Counter(beside).most_common()]


def _score(case, found):
    is_right = [oid in case["answers"] for oid in found]
    return {"cases": 1, "most": any(is_right[:1]), "any": any(is_right)}


def _summary(counts):
    return f"most lines {share(counts['most'], counts['cases'])}, any line {share(counts['any'], counts['cases'])}"
