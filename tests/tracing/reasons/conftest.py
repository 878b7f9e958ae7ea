"""Asks for reasons and cautions in a test's repository, each time as a new command would."""

import pytest
from gitwhy.tracing.reasons.cautions.ranking import cautions_of
from gitwhy.tracing.reasons.finder import reason_for


class Asker:
    def __init__(self, repo, opened):
        self.repo = repo
        self.opened = opened

    @staticmethod
    def commit(history, oid):
        return history.commits([history.number(oid)])[history.number(oid)]

    def reason(self, oid, passage=None, today=None, cached=True):
        with self.opened(self.repo, cached=cached) as history:
            return reason_for(history, self.commit(history, oid), passage, today)

    def came_with(self, kind, oid, passage=None):
        return next((each for each in self.reason(oid, passage).came_with if each.kind == kind), None)

    def quotes(self, oid, passage=None):
        return [quote.text for quote in self.reason(oid, passage).quotes]

    def cautions(self, path):
        blamed = self.repo.git("blame", "-l", "-s", "--root", "HEAD", "--", path).split("\n")
        with self.opened(self.repo) as history:
            origins = [self.commit(history, line.split()[0]) for line in blamed]
            return cautions_of(history.repo, path, self.repo.read(path).encode(), origins)

    def merge(self, message, *changes, branch="topic"):
        """Commits each pair of files and message on a branch, merges it, and returns their ids and the merge's."""
        target = self.repo.git("branch", "--show-current")
        self.repo.git("switch", "--quiet", "--force-create", branch)
        oids = [self.repo.commit(files, subject) for files, subject in changes]
        self.repo.git("switch", "--quiet", target)
        self.repo.git("merge", "--quiet", "--no-ff", "--cleanup=whitespace", "--message", message, branch)
        return [*oids, self.repo.git("rev-parse", "HEAD")]


@pytest.fixture
def ask(repo, opened):
    repo.commit({"src/retry.py": "def backoff(delay):\n    return delay\n"}, "Start")
    return Asker(repo, opened)


@pytest.fixture
def asker(opened):
    return lambda repo: Asker(repo, opened)
