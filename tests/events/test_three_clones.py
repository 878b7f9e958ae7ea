"""Random work in three approvers' clones of one remote."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.keys import approvals, give_key
from tests.support import Repo

CLONE, RECORD = st.integers(0, 2), st.integers(1, 3)
TITLES = {1: "Use JWT", 2: "Adopt Kafka", 3: "Shard by tenant"}


class Team(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        seed = Repo.create(folder / "seed")
        seed.commit(
            {
                f"adr/000{n}-x.md": Repo.adr("Proposed", title, ["a.py"], Repo.lines(title))
                for n, title in TITLES.items()
            }
            | {"a.py": ""}
        )
        self.remote = seed.clone(folder / "remote.git", "--bare")
        self.clones = [self.remote.clone(folder / name) for name in "abc"]
        self.clones[0].commit(approvals(*(give_key(clone, clone.path.name) for clone in self.clones)))
        self.clones[0].git("push")
        for clone in self.clones[1:]:
            clone.git("pull")
        self.known = [set(), set(), set()]
        self.confirmed = set()
        self.steps = 0

    def file(self, clone, record):
        self.steps += 1
        return next(self.clones[clone].path.glob(f"adr/*{record}-*")).relative_to(self.clones[clone].path).as_posix()

    @rule(
        clone=CLONE,
        record=RECORD,
        verb=st.sampled_from(["confirm", "confirm", "deprecate"]),
        how=st.sampled_from(["no-edit", "commit", "discard", "squash"]),
    )
    def decide(self, clone, record, verb, how):
        repo = self.clones[clone]
        if how == "squash":
            repo.git("switch", "-c", "topic")
            repo.commit({"a.py": repo.read("a.py") + "x\n"})
        repo.why("decision", verb, self.file(clone, record), *["--no-edit"] * (how == "no-edit"))
        self.confirmed |= {TITLES[record]} if verb == "confirm" else set()
        if how == "discard":
            repo.git("checkout", ".")
        elif how != "no-edit":
            repo.commit()
        if how == "squash":
            for command in ("switch main", "merge --squash topic", "commit -m Squash", "branch -D topic"):
                repo.git(*command.split())

    @rule(clone=CLONE, record=RECORD)
    def edit(self, clone, record):
        path = self.file(clone, record)
        self.clones[clone].edit(path, "needed", f"needed {self.steps}")
        self.clones[clone].commit()

    @rule(clone=CLONE, record=RECORD)
    def rename(self, clone, record):
        self.clones[clone].move(self.file(clone, record), f"adr/000{record}-v{self.steps}.md")

    @rule(clone=CLONE, record=RECORD)
    def renumber(self, clone, record):
        self.clones[clone].move(self.file(clone, record), f"adr/{self.steps:03}{record}-x.md")

    @rule(
        clone=CLONE,
        record=RECORD,
        on_branch=st.sampled_from(["edit", "delete", "reject", "rename"]),
        how=st.sampled_from(["ours", "conflict", "rename"]),
    )
    def merge(self, clone, record, on_branch, how):
        """A merge that keeps the main line's text, under whatever name, changes no ruling."""
        repo, path = self.clones[clone], self.file(clone, record)
        repo.git("switch", "-c", "side")
        if on_branch == "rename":
            repo.move(path, f"adr/{self.steps:03}{record}-side.md")
        else:
            text = {"edit": repo.read(path).replace("needed", "wanted"), "reject": Repo.adr("Rejected", TITLES[record])}
            repo.commit({path: text.get(on_branch)})
        repo.git("switch", "main")
        if how == "conflict":
            self.edit(clone, record)
        before = self.rulings(clone)
        repo.git("merge", "--no-ff", "--no-commit", *["-s", "ours"] * (how != "conflict"), "side", check=False)
        repo.git("read-tree", "--reset", "-u", "HEAD")
        if how == "rename":
            repo.git("mv", path, f"adr/9{self.steps:02}{record}-merged.md")
        repo.commit()
        repo.git("branch", "-D", "side")
        assert self.rulings(clone) == before

    def rulings(self, clone):
        return {row["title"]: row["authority"] for row in self.clones[clone].rows().values()}

    @rule(clone=CLONE)
    def revert(self, clone):
        if self.clones[clone].git("rev-list", "--count", "HEAD") not in ("1", "2"):
            self.clones[clone].git("revert", "--no-edit", "HEAD", check=False)

    @rule(clone=CLONE)
    def sync(self, clone):
        repo = self.clones[clone]
        repo.git("pull", "--no-edit", "--no-rebase" if clone else "--rebase", check=False)
        if repo.git("ls-files", "--unmerged"):
            repo.git("merge" if clone else "rebase", "--abort")
            repo.git("reset", "--hard", "origin/main")
        repo.git("push")
        repo.why("sync")

    @invariant()
    def no_event_is_lost_and_nothing_is_accepted_that_nobody_accepted(self):
        for index, repo in enumerate(self.clones):
            now = repo.notes()
            assert self.known[index] <= now
            self.known[index] = now
        assert {
            row["title"] for row in self.clones[self.steps % 3].rows().values() if row["authority"] == "accepted"
        } <= self.confirmed

    def teardown(self):
        for clone in (0, 1, 2, 0, 1):
            self.sync(clone)
        assert len({repo.git("rev-parse", "HEAD") for repo in self.clones}) == 1
        assert all(repo.notes() == set().union(*self.known) for repo in self.clones)
        first, *others = [(repo.rows(), repo.why()) for repo in self.clones]
        assert others == [first, first]


def test_clones_lose_no_event_and_agree_after_syncing(tmp_path):
    run_state_machine_as_test(
        lambda: Team(Path(tempfile.mkdtemp(dir=tmp_path))), settings=settings(max_examples=6, stateful_step_count=14)
    )
