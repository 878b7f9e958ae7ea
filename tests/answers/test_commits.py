"""A commit is a reference: its reason, what came with it, and the records that it touches."""

from tests.gateway import BAN, ORIGIN, RETRY, commit_called
from tests.support import Repo, ids


def test_a_commit_has_its_reason_its_references_and_what_came_with_it(gateway):
    oid = commit_called(gateway, ORIGIN)

    answer = gateway.why(oid[:7])

    row = answer["commit"]
    assert (answer["mode"], answer["answer_basis"], answer["decisions"]) == ("reference", "archaeology", [])
    assert (row["commit"], row["reason"]) == (oid, BAN)
    assert {each["kind"] for each in row["came_with"]} == {"merge", "changelog", "test"}
    assert set(ids(row["references"])) == {"#812", "CVE-2024-12345"}
    assert gateway.why(oid.upper())["commit"] == row


def test_head_names_a_commit_and_a_branch_or_an_unknown_id_is_a_search(gateway):
    assert gateway.why("HEAD~1")["commit"]["subject"] == "Apply the house style"
    assert [gateway.why(word)["mode"] for word in ("floor", "deadbeef", "HEAD~99")] == ["search"] * 3


def test_a_file_that_is_named_like_a_commit_is_a_path(gateway):
    name = gateway.git("rev-parse", "--short", "HEAD")
    gateway.write({name: "text\n"})

    assert gateway.why(name)["mode"] == "path"


def test_a_merge_touches_the_records_on_what_it_brought(gateway):
    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=["tests/"])})

    answer = gateway.why(commit_called(gateway, "#812"))

    assert "#812" in ids(answer["commit"]["references"])
    assert [(row["id"], row["files"]) for row in answer["decisions"]] == [("0001-jwt", ["tests/test_retry.py"])]


def test_a_commit_on_another_branch_is_explained_by_its_own_history(gateway):
    gateway.git("switch", "--quiet", "--detach", "floor~1")

    row = gateway.why(commit_called(gateway, ORIGIN))["commit"]

    assert row["reason"] == BAN
    assert {each["kind"] for each in row["came_with"]} == {"changelog", "test"}


def test_a_commit_that_touches_a_governed_file_is_no_ruling(gateway):
    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=[RETRY])})
    gateway.edit(RETRY, "2**attempt", "3**attempt")
    gateway.commit(message="Back off faster")

    answer = gateway.why("HEAD")

    assert [(row["id"], row["files"]) for row in answer["decisions"]] == [("0001-jwt", [RETRY])]
    assert answer["answer_basis"] == "archaeology"


def test_the_commit_that_accepted_a_record_is_its_evidence_and_one_that_edits_it_is_not(governed):
    governed.commit({Repo.JWT: governed.read(Repo.JWT) + "\nOne more remark.\n"})

    accepting, editing = governed.why("HEAD~1"), governed.why("HEAD")

    assert ids(accepting["decisions"]) == ids(editing["decisions"]) == ["0001-jwt"]
    assert (accepting["answer_basis"], "files" in accepting["decisions"][0]) == ("decision", False)
    assert (editing["answer_basis"], editing["decisions"][0]["files"]) == ("archaeology", [Repo.JWT])


def test_the_first_commit_touches_records_and_a_shallow_boundary_none(governed, tmp_path):
    governed.commit({"src/auth.py": Repo.lines("auth", 21)})
    shallow = governed.clone(tmp_path / "shallow", "--depth=1")

    assert ids(governed.why("HEAD~2")["decisions"]) == ["0001-jwt"]
    assert shallow.why("HEAD")["decisions"] == []
