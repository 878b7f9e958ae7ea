"""Does a file, drawn at random, show a record that someone changing it needs, and no wrong one?"""

from evaluation.common import OURS, Scores, cloned_cases, share, source_commit
from gitwhy import get_why

LANES = ("decisions", "related")


def report(options):
    scores = Scores(_summary)
    for folder, clone, labels in cloned_cases(options, "links", "files.jsonl"):
        for label in labels:
            scores.add(OURS, _count(clone, source_commit(folder), label, options.misses))
        scores.print_repository(folder.name)
    scores.print_all()


def _count(clone, commit, label, misses):
    answer = get_why(targets=[label["file"]], at=commit, cwd=clone, timeout=600)
    shown = {row["file"] for lane in LANES for row in answer.get(lane, [])}
    needed = set(label["must"])
    wrong = shown - needed - set(label["ok"])
    named = {row["file"] for row in answer["decisions"] if row["matched_by"] == "named"}
    if misses and (wrong or (needed and not shown & needed)):
        print(f"    {label['file']} lacks {sorted(needed - shown)}, wrongly shows {sorted(wrong)}")
    return {
        "served": bool(shown & needed),
        "needing": bool(needed),
        "right": len(shown - wrong),
        "shown": len(shown),
        "named right": len(named - wrong),
        "named": len(named),
    }


def _summary(counts):
    return (
        f"recall {share(counts['served'], counts['needing'])}; precision {share(counts['right'], counts['shown'])}; "
        f"named {share(counts['named right'], counts['named'])}"
    )
