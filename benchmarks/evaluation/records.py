"""Are records found with the right status, and do confirm and deprecate touch nothing but the status?"""

import difflib
import json
import re
import subprocess
import sys
from collections import Counter

from evaluation.common import git, labelled, repository_of, share
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings


def why(repo, *args):
    return json.loads(
        subprocess.run(
            [sys.executable, "-m", "gitwhy", *args, "--json"], cwd=repo, check=True, capture_output=True
        ).stdout
    )


def report(options):
    right = total = wrongly_accepted = strays = edited = read_back = widest = unfilled = 0
    lost = Counter()
    for folder, labels in labelled(options.corpus, "labels.jsonl"):
        repo = repository_of(folder, options.scratch)
        rows = {row["file"]: row for row in why(repo, "decision", "list")["decisions"]}
        for label in (label for label in labels if not label["ambiguous"]):
            status = rows[label["path"]]["status"] if label["path"] in rows else None
            expected = label["declared"] if label["is_record"] else None
            total += label["is_record"]
            right += label["is_record"] and status == expected
            strays += not label["is_record"] and status is not None
            wrongly_accepted += status == "accepted" != expected
            if options.misses and status != expected:
                print(f"  {folder.name}/{label['path']}: {status}, labelled {expected}")
        # `confirm` refuses a draft whose decision is still the template's prompt.
        paths = [path for path in rows if rows[path]["status"] == "accepted" or not _is_unfilled(repo, path)]
        unfilled += len(rows) - len(paths)
        good, changed, lost_words = _edit_all(repo, paths)
        lost += lost_words
        edited, read_back, widest = edited + len(paths), read_back + good, max(widest, changed)
    print(f"  unambiguous records with the right status: {share(right, total)}")
    print(f"  wrongly accepted: {wrongly_accepted}; other files taken for records: {strays}")
    print(
        f"  confirmed, then deprecated, and read back right: {share(read_back, edited)}; "
        f"most lines changed in one: {widest}; unfilled drafts left out: {unfilled}"
    )
    print(f"  words that those edits deleted, which should all be verdicts: {dict(lost)}")


def _is_unfilled(repo, path):
    return parse_document(path, (repo / path).read_bytes(), Settings()).is_unfilled


def _edit_all(repo, paths):
    if not paths:
        return 0, 0, Counter()
    before = {path: (repo / path).read_bytes().splitlines(keepends=True) for path in paths}
    confirmed = {row["file"]: row["status"] for row in why(repo, "decision", "confirm", *paths)["decisions"]}
    deprecated = {
        row["file"]: (row["status"], row["authority"])
        for row in why(repo, "decision", "deprecate", *paths)["decisions"]
    }
    good = sum(
        confirmed.get(path) == "accepted" and deprecated.get(path) == ("deprecated", "withdrawn") for path in paths
    )
    widest, lost = 0, Counter()
    for path, old in before.items():
        lost += _words(b"".join(old)) - _words((repo / path).read_bytes())
        edits = difflib.SequenceMatcher(
            None, old, (repo / path).read_bytes().splitlines(keepends=True), autojunk=False
        ).get_opcodes()
        widest = max(widest, sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal"))
    git(repo, "checkout", "--", ".")
    git(repo, "update-ref", "-d", "refs/notes/gitwhy")
    return good, widest, lost


def _words(content):
    return Counter(re.findall(r"[^\W_]+", content.decode("utf-8", "replace").lower()))
