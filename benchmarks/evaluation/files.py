"""Do the commits that lead a file's answer still have lines in it? The files are those of the cases about lines."""

from evaluation.common import OURS, Scores, blamed, cloned_cases, git, json_answer, share, source_commit

LEADING = 3


def report(options):
    """Prints the share of leading commits that `git blame -w -M -C` names for at least one line."""
    scores = Scores(_summary)
    for folder, clone, cases in cloned_cases(options, "lines", "fences.jsonl"):
        commit = source_commit(folder)
        for path in sorted({case["file"] for case in cases}):
            surviving = blamed(clone, commit, path)
            if options.baselines:
                newest = git(clone, "log", f"-{LEADING}", "--no-merges", "--format=%H", commit, "--", path).split()
                scores.add("git log, newest first", _score(newest, surviving))
            rows = json_answer(clone, commit, path).get("git_archaeology", {}).get("file_commits", [])
            leading = [row["commit"] for row in rows[:LEADING]]
            scores.add(OURS, _score(leading, surviving))
            gone = [oid[:8] for oid in leading if oid not in surviving]
            if options.misses and (gone or not leading):
                print(f"    {path} has no line from {' '.join(gone) or 'any leading commit, since none is shown'}")
        scores.print_repository(folder.name)
    scores.print_all()


def _score(leading, surviving):
    return {
        "files": 1,
        "answered": bool(leading),
        "leading": len(leading),
        "surviving": len(set(leading).intersection(surviving)),
    }


def _summary(counts):
    return (
        f"still have lines {share(counts['surviving'], counts['leading'])}, "
        f"files with a leading commit {share(counts['answered'], counts['files'])}"
    )
