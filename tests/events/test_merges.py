"""An event follows the history that a revision really has."""

import pytest

from tests.support import Repo

JWT = Repo.JWT
LONG = Repo.lines("why")


def merge(repo, *options):
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", *options, "topic", check=False)


@pytest.mark.parametrize("on_branch", [None, Repo.adr("Rejected", paths=["src/auth.py"])])
def test_a_change_that_a_merge_discards_ends_no_event(governed, on_branch):
    governed.why("decision", "deprecate", "1", "--no-edit")
    governed.git("switch", "-c", "topic")
    governed.commit({JWT: on_branch})
    merge(governed, "-s", "ours")
    governed.commit()
    assert governed.jwt()["currency"] == "deprecated"

    governed.commit({JWT: governed.read(JWT) + "\nA note.\n"})
    assert governed.jwt()["currency"] == "deprecated"


def test_edits_after_a_discarded_change_end_no_event_either(governed):
    governed.why("decision", "deprecate", "1", "--no-edit")
    governed.git("switch", "-c", "topic")
    governed.commit({JWT: Repo.adr("Rejected", paths=["src/auth.py"])})
    governed.commit({JWT: governed.read(JWT) + "\nA note.\n"})
    merge(governed, "-s", "ours")
    governed.commit()

    assert governed.jwt()["currency"] == "deprecated"


def test_an_event_follows_its_record_into_a_folder_that_a_merge_moves_it_to(governed):
    governed.git("switch", "-c", "topic")
    governed.commit({"docs/adr/0002-queue.md": Repo.adr("Accepted", "Queue", text=LONG)})
    governed.why("decision", "deprecate", "2", "--no-edit")
    governed.git("switch", "main")
    governed.move("docs/adr", "docs/decisions")
    merge(governed)
    governed.commit()

    row = governed.rows()["0002-queue"]

    assert (row["file"], row["authority"]) == ("docs/decisions/0002-queue.md", "withdrawn")


@pytest.mark.parametrize("how", [(), ("--squash", "--ff")])
def test_a_confirm_follows_a_renumbering_in_a_merge_or_a_squash(governed, how):
    governed.git("switch", "-c", "topic")
    governed.commit({"docs/adr/0002-queue.md": Repo.adr("Proposed", "2. Use a queue", ["src/pay.py"], LONG)})
    governed.why("decision", "confirm", "2", "--no-edit")
    governed.git("switch", "main")
    governed.commit({"docs/adr/0002-other.md": Repo.adr("Proposed", "2. Other")})
    merge(governed, *how)
    text = governed.read("docs/adr/0002-queue.md").replace("2. Use", "3. Use")
    governed.commit({"docs/adr/0002-queue.md": None, "docs/adr/0003-queue.md": text})
    governed.git("branch", "-D", "topic")

    assert governed.governing("src/pay.py") == ["0003-queue"]
    assert governed.rows()["0002-other"]["authority"] == "candidate"


def test_a_rename_inside_a_merge_does_not_accept_a_record_afresh(governed):
    accepted = governed.git("rev-parse", "HEAD")
    governed.git("switch", "-c", "topic")
    governed.commit({"src/auth.py": Repo.lines("new")})
    merge(governed)
    governed.move(JWT, "docs/adr/0005-jwt.md")

    row = governed.rows()["0005-jwt"]

    assert (row["acceptance"]["commit"], row["currency"]) == (accepted, "needs_review")


@pytest.mark.parametrize(("fixture", "verb"), [("governed", "deprecate"), ("proposed", "confirm")])
def test_your_own_event_counts_while_the_file_has_its_text_however_that_got_there(request, fixture, verb):
    repo = request.getfixturevalue(fixture)
    before = repo.jwt()["authority"]
    repo.why("decision", verb, "1")
    edited = repo.read(JWT)
    assert repo.jwt()["authority"] != before

    repo.git("checkout", ".")
    assert repo.jwt()["authority"] == before
    repo.write({JWT: edited})
    (repo.path / JWT).touch()

    assert repo.jwt()["authority"] != before


def test_a_confirm_clears_staleness_only_for_the_code_that_its_author_saw(governed):
    governed.git("switch", "-c", "topic")
    governed.commit({"src/auth.py": Repo.lines("branch")})
    governed.why("decision", "confirm", "1")
    governed.git("switch", "main")
    governed.commit({"src/auth.py": Repo.lines("main")})
    assert governed.jwt()["currency"] == "needs_review"

    governed.git("branch", "-D", "topic")
    governed.commit({"src/auth.py": Repo.lines("later")})
    assert governed.jwt()["currency"] == "needs_review"

    governed.commit({"src/auth.py": Repo.lines("branch")})
    assert governed.jwt()["currency"] == "active"
