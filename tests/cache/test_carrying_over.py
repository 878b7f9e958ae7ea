"""After a commit neither the whole tree nor the events are read again, and the result is that of a fresh start."""

import random

import pytest

from gitwhy import limits
from gitwhy.cache.memo import Memo
from gitwhy.context.listings import files_where
from gitwhy.context.opened import open_repository
from gitwhy.git.objects import Tree
from gitwhy.linking.sample import NO_SAMPLE, draw_from, lot_of
from tests.support import Repo

PATHS = ["a.md", "b.py", "c.md", "c.md/d.md", "c.md/e.py", "lib/f.md", "lib/é*.md", "lib/g.py", "lib/h.py", "i.py"]


def at_head(repo, read):
    return open_repository(lambda opened: read(opened.snapshot()), cwd=repo.path, timeout=None)


def change_some(repo, noise):
    """Commits a few files, links and deletions. A file and a folder of one name take each other's place."""
    for path in noise.sample(PATHS, 2):
        blob = repo.git("rev-parse", f"HEAD:seed/{noise.randrange(3)}").strip()
        if mode := noise.choice(["100644", "100644", "100755", "120000", None, None]):
            repo.git("update-index", "--add", "--replace", "--cacheinfo", f"{mode},{blob},{path}")
        else:
            repo.git("update-index", "--force-remove", path)
    repo.git("commit", "--allow-empty", "--message", "Change some")


@pytest.mark.parametrize("seed", range(3))
def test_what_is_carried_from_commit_to_commit_is_what_the_whole_tree_gives(repo, monkeypatch, seed):
    monkeypatch.setattr(limits, "SAMPLED_FILES", 2)
    noise = random.Random(seed)
    repo.commit({f"seed/{number}": f"{number}\n" for number in range(3)})
    draws = [NO_SAMPLE.draw]

    def compare(snapshot):
        documents = files_where(snapshot, "documents under test", lambda path: path.endswith(".md"))
        draws.append(draw_from(snapshot.tree, draws[-1], snapshot.deadline))
        files = snapshot.tree.files
        assert list(documents.items()) == [each for each in files.items() if each[0].endswith(".md")]
        assert draws[-1] == draw_from(snapshot.tree, NO_SAMPLE.draw, snapshot.deadline)

    for _ in range(20):
        change_some(repo, noise)
        at_head(repo, compare)


UNDRAWN = max((f"src/new_{number}.py" for number in range(50)), key=lot_of)


@pytest.mark.parametrize("question", [["src/pay.py"], ["why jwt?"], []])
@pytest.mark.parametrize(
    "files",
    [
        {UNDRAWN: "x = 1\n"},
        {"src/auth.py": Repo.lines("auth", 21)},
        {Repo.JWT: Repo.adr("Accepted", paths=["src/auth.py"], text="It is quick.")},
    ],
    ids=["add a file", "edit a file", "edit a record"],
)
def test_an_ordinary_commit_has_neither_the_tree_listed_nor_the_events_read(governed, monkeypatch, files, question):
    monkeypatch.setattr(limits, "SAMPLED_FILES", 1)
    governed.why("decision", "confirm", "1", "--no-edit")
    governed.why("refresh")
    governed.commit(files)
    with monkeypatch.context() as patch:
        patch.setattr(Tree, "files", property(lambda _: pytest.fail("the whole tree was listed")))
        patch.setattr("gitwhy.context.opened.read_log", lambda *_: pytest.fail("the events were read again"))
        carried_over = governed.why(*question)
    governed.forget()

    assert carried_over == governed.why(*question)


def test_only_the_standing_that_a_commit_changes_is_stored_again(governed, monkeypatch):
    governed.commit({"docs/adr/0002-pay.md": Repo.adr("Accepted", "Pay by card", paths=["src/pay.py"])})
    governed.why()
    governed.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/auth.py"], text="It is quick.")})
    stored, add = [], Memo.add

    def noted(memo, family, name, standing):
        stored.append(standing.id)
        add(memo, family, name, standing)

    monkeypatch.setattr(Memo, "add", noted)

    assert governed.rows().keys() == {"0001-jwt", "0002-pay"}
    assert stored == ["0001-jwt"]
