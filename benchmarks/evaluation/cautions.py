"""Does deleting a passage that has a reason draw a caution with its commit? How often does a real commit draw one?"""

import os
import subprocess

from evaluation.common import cloned_cases, git, share, source_commit
from gitwhy.context.opening import open_repository
from gitwhy.review.answer import review_answer

REPLAYED = 100
_PATIENCE_SECONDS = 600


def report(options):
    totals = [0, 0, 0, 0]
    for folder, clone, cases in cloned_cases(options, "lines", "fences.jsonl"):
        repo, tip = bare_copy(clone, options.scratch), source_commit(folder)
        quoted = [case for case in cases if case["quote"]]
        right = sum(_deletion_is_caught(repo, tip, case, options.misses) for case in quoted)
        counts = [right, len(quoted), *_replay(repo, tip, options.misses)]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        _print(folder.name, counts)
    _print("all", totals)


def bare_copy(clone, scratch):
    """Returns a repository that shares a clone's objects, and whose HEAD may be moved freely."""
    repo = scratch / f"{clone.name}.git"
    if not repo.exists():
        git(scratch, "clone", "--quiet", "--bare", "--shared", str(clone), str(repo))
    return repo


def cautions_of(repo, commit):
    """Returns the cautions of a review of one commit against its first parent."""
    git(repo, "update-ref", "--no-deref", "HEAD", commit)
    answer = open_repository(
        lambda repo: review_answer(repo, f"{commit}^", timeout=_PATIENCE_SECONDS), cwd=str(repo), timeout=None
    )
    return answer["cautions"]


def _deletion_is_caught(repo, tip, case, misses):
    def run(*args, stdin=None):
        env = os.environ | {"GIT_INDEX_FILE": str(repo / "deleting")}
        return subprocess.run(["git", *args], cwd=repo, input=stdin, env=env, check=True, capture_output=True).stdout

    lines = run("show", f"{tip}:{case['file']}").split(b"\n")
    blob = run("hash-object", "-w", "--stdin", stdin=b"\n".join(lines[: case["start"] - 1] + lines[case["end"] :]))
    run("read-tree", tip)
    run("update-index", "--cacheinfo", f"100644,{blob.decode().strip()},{case['file']}")
    found = cautions_of(
        repo, git(repo, "commit-tree", run("write-tree").decode().strip(), "-p", tip, "-m", "x").strip()
    )
    is_right = any(row["commit"] and row["commit"]["commit"] in case["answers"] for row in found)
    if misses and not is_right:
        print(f"    {case['file']}:{case['start']}-{case['end']} drew {[row['reason'] for row in found]}")
    return is_right


def _replay(repo, tip, show):
    """Returns how many of the main line's last commits draw a caution, and how many were replayed."""
    commits = git(repo, "rev-list", "--first-parent", "--min-parents=1", f"-{REPLAYED}", tip).split()
    drawn = 0
    for commit in reversed(commits):
        found = cautions_of(repo, commit)
        drawn += bool(found)
        for row in found if show else ():
            print(f"    {commit[:9]} {row['change']} {row['file']}:{row['start']} `{row['text']}`: {row['reason']}")
    return drawn, len(commits)


def _print(name, counts):
    print(f"  {name}: deletions caught {share(*counts[:2])}; real commits with a caution {share(*counts[2:])}")
