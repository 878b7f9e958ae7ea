"""Reading the corpus, and the plain BM25 that search is compared with."""

import json
import math
import re
import shutil
import subprocess
from collections import Counter, defaultdict


def labelled(corpus, name):
    """Each repository's folder that has the file `name`, with its rows."""
    for file in sorted(corpus.glob(f"*/{name}")):
        yield file.parent, [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line]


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
