"""Reading the corpus, asking git why, and the plain BM25 that search is compared with."""

import json
import math
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict

OURS = "git why"
_PATIENCE_SECONDS = 600


def labelled(corpus, name):
    """Each repository's folder that has the file `name`, with its rows."""
    for file in sorted(corpus.glob(f"*/{name}")):
        yield file.parent, [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line]


def cloned_cases(options, measure, name):
    """Yields the folder, the clone and the rows of each repository that has cases for a measure and is cloned."""
    if not options.cases:
        print("  skipped: no --cases")
        return
    for folder, cases in labelled(options.cases / measure, name):
        clone = options.clones and options.clones / folder.name
        if clone and clone.exists():
            yield folder, clone, cases
        else:
            print(f"  skipped {folder.name}: --clones has no clone of it")


def source_commit(folder):
    """Returns the commit that a folder's rows are about."""
    return json.loads((folder / "SOURCE").read_text(encoding="utf-8"))["commit"]


def text_answer(clone, commit, *args):
    """Returns what git why prints as of a commit. An error is shown and gives no text, so it counts as a miss."""
    command = [sys.executable, "-m", "gitwhy", *args, "--at", commit, "--timeout", str(_PATIENCE_SECONDS)]
    done = subprocess.run(command, cwd=clone, capture_output=True, encoding="utf-8")
    if done.returncode:
        print(f"    git why {' '.join(args)} failed: {done.stderr.strip()}")
        return ""
    return done.stdout


def json_answer(clone, commit, *args):
    """Returns the answer of git why as of a commit, which is empty after an error."""
    return json.loads(text_answer(clone, commit, *args, "--json") or "{}")


def blamed(clone, commit, path, *options):
    """Returns the commits that `git blame -w -M -C` names in a file, the one with the most lines first."""
    listed = git(clone, "blame", "--porcelain", "-w", "-M", "-C", *options, commit, "--", path)
    return [oid for oid, _ in Counter(re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+", listed)).most_common()]


def git(repo, *args):
    identity = ["-c", "user.name=Corpus", "-c", "user.email=corpus@example.com"]
    return subprocess.run(["git", *identity, *args], cwd=repo, check=True, capture_output=True).stdout.decode(
        "utf-8", "replace"
    )


def repository_of(folder, scratch):
    """The corpus's files as a repository of one commit."""
    repo = scratch / folder.name
    if not repo.exists():
        shutil.copytree(folder / "files", repo, copy_function=shutil.copyfile)
        for each in (repo, *(path for path in repo.rglob("*") if path.is_dir())):
            each.chmod(0o755)
        git(repo, "init", "--quiet")
        git(repo, "add", "--force", ".")
        git(repo, "commit", "--quiet", "--message", "Import")
    return repo


def share(part, whole):
    return f"{part}/{whole} = {part / whole:.2f}" if whole else "none"


class Scores:
    """Counts for each way of answering, which are printed for each repository and then for all of them."""

    def __init__(self, summary):
        self._summary = summary
        self._current = defaultdict(Counter)
        self._pooled = defaultdict(Counter)

    def add(self, way, counts):
        """Adds the counts of one case."""
        for totals in (self._current, self._pooled):
            totals[way].update({name: int(count) for name, count in counts.items()})

    def print_repository(self, name):
        """Prints what was added since the last repository."""
        self._print(name, self._current)
        self._current.clear()

    def print_all(self):
        """Prints the totals, unless there were no cases."""
        if self._pooled:
            self._print("all", self._pooled)

    def _print(self, name, totals):
        for way, counts in totals.items():
            print(f"  {name}, {way}: {self._summary(counts)}", flush=True)


class Ranks:
    """How often a right answer is first, and among the first `depth`."""

    def __init__(self, depth):
        self.depth = depth
        self.asked = self.first = self.near = 0

    def add(self, found, answers):
        self.asked += 1
        self.first += any(each in answers for each in found[:1])
        self.near += any(each in answers for each in found[: self.depth])

    def __str__(self):
        return f"first {share(self.first, self.asked)}, top {self.depth} {share(self.near, self.asked)}"


class BM25:
    """Okapi BM25 over lower-case words, with k1 = 1.2 and b = 0.75, no stemming and no refusal."""

    def __init__(self, texts):
        self._postings = defaultdict(list)
        self._lengths = {}
        for name, text in texts.items():
            counts = Counter(re.findall(r"\w+", text.lower()))
            self._lengths[name] = counts.total()
            for word, times in counts.items():
                self._postings[word].append((name, times))
        self._average = sum(self._lengths.values()) / len(texts)

    def search(self, query):
        scores = Counter()
        for word in set(re.findall(r"\w+", query.lower())):
            held = len(self._postings[word])
            idf = math.log(1 + (len(self._lengths) - held + 0.5) / (held + 0.5))
            for name, times in self._postings[word]:
                scores[name] += idf * times * 2.2 / (times + 1.2 * (0.25 + 0.75 * self._lengths[name] / self._average))
        return [name for name, _ in scores.most_common(10)]
