import contextlib
import random

import pytest

from gitwhy import limits
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import snapshot_at
from gitwhy.deadline import Deadline, OutOfTimeError
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking import file_words
from gitwhy.linking.inference import Inference
from tests.support import Repo

WORDS = ["TokenBucket", "refillRate", "tenant", "invoice", "currency", "mailer", "retry_budget", "queue", "shard"]


def text(noise):
    return " ".join(noise.choices(noise.sample(WORDS, 3), k=noise.randrange(12))) + "\n"


def record(noise):
    return Repo.adr("Accepted", " ".join(noise.sample(WORDS, 2)), text=text(noise))


def ask(repo, question, at=None):
    return open_repository(lambda repo: question(Inference(Ledger(snapshot_at(repo, at)))), cwd=repo.path, timeout=None)


@pytest.fixture
def tree(repo):
    noise = random.Random(0)
    repo.commit({f"src/file{number}.py": text(noise) + f"# {number}\n" for number in range(12)})
    repo.commit({f"adr/000{number}-choice.md": record(noise) for number in (1, 2, 3)})
    return repo


@pytest.fixture
def counted(monkeypatch):
    """The contents of the source files whose words get counted."""
    contents, count_terms = [], file_words.count_terms
    monkeypatch.setattr(file_words, "count_terms", lambda content: contents.append(content) or count_terms(content))
    return contents


@pytest.mark.parametrize(("seed", "sampled"), [(1, 6), (2, 600)])
def test_an_updated_index_answers_as_a_new_one_does(tree, tmp_path, monkeypatch, seed, sampled):
    monkeypatch.setattr(limits, "SAMPLED_FILES", sampled)
    noise = random.Random(seed)
    fresh = tree.clone(tmp_path / "fresh")
    ask(tree, Inference.of_tree)
    for step, change in enumerate(noise.sample(["edit", "edit", "add", "rename", "delete", "record", "decide"], 7)):
        some = noise.choice(tree.git("ls-files", "src").split())
        changes = {
            "edit": {some: text(noise)},
            "add": {f"src/new{step}.py": text(noise)},
            "rename": {some: None, f"src/tenant{step}.py": tree.read(some)},
            "delete": {some: None},
            "record": {"adr/0001-choice.md": record(noise)},
            "decide": {"adr/0004-choice.md": record(noise)},
        }
        tree.commit(changes[change], text(noise) + "See ADR 2")
        fresh.git("pull", "--quiet")
        fresh.forget()

        links = ask(tree, Inference.of_tree)

        assert any(links.values())
        assert links == ask(fresh, Inference.of_tree)


def test_a_commit_has_only_its_own_files_read_whichever_views_are_asked(tree, counted):
    ask(tree, Inference.of_tree)
    counted.clear()
    tree.commit({"src/file3.py": "tenant\n"})

    for at in (None, "HEAD~1", "HEAD", None):
        ask(tree, Inference.of_tree, at)

    assert counted == [b"tenant\n"]


def test_one_question_reads_no_more_than_the_sample_and_its_file(tree, counted, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLED_FILES", 4)

    ask(tree, lambda inference: inference.of_each(["src/file0.py"]))

    assert len(counted) in (4, 5)


def test_files_read_before_time_ran_out_are_not_read_again(tree, counted, monkeypatch):
    whole = ask(tree, Inference.of_tree)
    tree.forget()
    counted.clear()

    def check(_):
        if len(counted) >= 5:
            raise OutOfTimeError

    def cut_short(inference):
        with monkeypatch.context() as patch, contextlib.suppress(OutOfTimeError):
            patch.setattr(Deadline, "check", check)
            inference.of_tree()

    ask(tree, cut_short)
    assert len(counted) == 5

    assert ask(tree, Inference.of_tree) == whole
    assert len(counted) == 12
