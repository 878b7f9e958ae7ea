"""Every kind of repository that git can open."""

import os
import shutil
import subprocess

import pytest

from tests.support import Repo, git_version, ids


def assert_works(repo):
    answer = repo.why("src/auth.py:1-2")
    assert (
        ids(answer["decisions"]),
        answer["origin_story"]["created"]["subject"],
        len(answer["lines"]["commits"]),
    ) == (["0001-jwt"], "Add the code", 1)
    assert ids(repo.why("jwt")["decisions"]) == ["0001-jwt"]
    assert repo.why(answer["decisions"][0]["evidence_refs"][0]["id"])["evidence"]["file"] == Repo.JWT
    repo.why("decision", "confirm", "1", "--no-edit")
    assert repo.jwt()["acceptance"]["via"] == "confirm"


@pytest.mark.parametrize(
    "option",
    [
        "--object-format=sha256",
        pytest.param(
            "--ref-format=reftable",
            marks=pytest.mark.skipif(git_version() < (2, 45), reason="reftable came with git 2.45"),
        ),
    ],
)
def test_other_storage_formats(tmp_path, option):
    repo = Repo.create(tmp_path / "other", option)
    repo.commit(
        {"src/auth.py": Repo.lines("auth"), Repo.JWT: Repo.adr("Accepted", paths=["src/auth.py"])}, "Add the code"
    )
    remote = repo.clone(tmp_path / "remote.git", "--bare")
    repo.git("remote", "add", "origin", remote.path)

    assert_works(repo)
    assert repo.why("sync")["sent"] == 1


@pytest.mark.parametrize("options", [["--bare"], ["--sparse"], ["--sparse", "--config", "index.sparse=true"]])
def test_bare_and_sparse_clones(governed, tmp_path, options):
    assert_works(governed.clone(tmp_path / "clone", *options))


def test_a_linked_worktree_with_a_detached_head(governed, tmp_path):
    governed.git("worktree", "add", "--detach", tmp_path / "linked")

    assert_works(Repo(tmp_path / "linked"))


def test_a_submodule_and_its_parent(governed, tmp_path):
    parent = Repo.create(tmp_path / "parent")
    parent.git("submodule", "add", governed.path, "sub")
    parent.commit({Repo.JWT: Repo.adr("Accepted", paths=["sub"])})

    assert_works(Repo(parent.path / "sub"))
    assert parent.governing("sub") == ["0001-jwt"]


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_the_middle_of_a_conflict(governed, command):
    governed.git("branch", "side")
    governed.commit({"src/pay.py": "ours\n"})
    governed.git("switch", "side")
    governed.commit({"src/pay.py": "theirs\n"})
    governed.git(command, "main", check=False)

    assert_works(governed)
    assert "conflicts" in governed.refused("review", "--staged")


def test_no_commits_yet(repo):
    repo.write({"a.py": "x = 1\n"})
    repo.why("decision", "confirm", repo.fill_in(repo.why("decision", "new", "Start", "--scope", "a.py")))

    assert repo.governing("a.py") == ["0001-start"]
    assert [
        repo.run(*args).status
        for args in ([], ["why start?"], ["a.py:1"], ["refresh"], ["review", "--staged"], ["report", "-o", "x.html"])
    ] == [0] * 6


@pytest.mark.parametrize("reachable", [True, False])
def test_a_partial_clone_answers_from_what_is_there_and_fetches_nothing(governed, tmp_path, reachable):
    governed.commit({"src/auth.py": Repo.lines("auth", 21), "src/pay.py": Repo.lines("pay", 21)})
    governed.move("src/pay.py", "src/bill.py")
    governed.git("config", "uploadpack.allowFilter", "true")
    clone = governed.clone(tmp_path / "partial", "--filter=blob:none")
    if not reachable:
        shutil.rmtree(governed.path)
    before = clone.git("count-objects", "-v")

    answer = clone.why("src/auth.py:1-2")

    assert (ids(answer["decisions"]), answer["decisions"][0]["staleness"]) == (["0001-jwt"], None)
    assert "partial clone" in answer["warnings"][-1]
    assert clone.why("src/bill.py")["origin_story"]["former_paths"] == ["src/pay.py"]
    assert [clone.run(*args).status for args in ([], ["why jwt?"], ["refresh"], ["review", "HEAD~2"])] == [0] * 4
    assert clone.git("count-objects", "-v") == before


def test_a_missing_blob_costs_only_its_own_rename(repo):
    repo.commit({"a.py": Repo.lines("a"), "b.py": Repo.lines("b")})
    lost = repo.git("rev-parse", "HEAD:b.py")
    repo.commit({"a.py": None, "a2.py": Repo.lines("a", 21)})
    repo.commit({"b.py": None, "b2.py": Repo.lines("b", 21)})
    (repo.path / ".git/objects" / lost[:2] / lost[2:]).unlink()

    assert [repo.why(path)["origin_story"]["former_paths"] for path in ("a2.py", "b2.py")] == [["a.py"], []]


@pytest.mark.skipif(git_version() < (2, 36), reason="older gits have no such check")
def test_another_users_repository_gets_gits_own_refusal_and_remedy(governed, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")

    assert "safe.directory" in governed.refused("src/auth.py")


def test_a_path_that_is_not_utf8(repo):
    name = os.fsdecode(b"caf\xe9.py")
    try:
        repo.commit({name: "# Slow because the vendor is.\n", Repo.JWT: Repo.adr("Accepted", paths=["*.py"])})
    except OSError:
        pytest.skip("this file system only takes UTF-8")

    assert repo.why(name)["path"] == name
    assert repo.run(name).out.startswith("caf\ufffd.py is governed")
    repo.why("decision", "confirm", "1")


@pytest.mark.parametrize("folder", ["", "refs"])
@pytest.mark.parametrize("command", ["episode add Outage --path src/auth.py", "decision confirm 1", "sync"])
def test_a_read_only_git_directory_is_named_as_the_cause_and_nothing_is_lost(team, folder, command):
    ann, bob, _ = team
    bob.why("episode", "add", "The gateway was down.", "--path", "src/auth.py")
    bob.why("sync")
    # Root may write anywhere, unless it gives that right up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_a_user and not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or another user than root")
    subprocess.run(["chmod", "-R", "a-w", ann.path / ".git" / folder], check=True)

    done = subprocess.run([*as_a_user, "git-why", *command.split()], cwd=ann.path, capture_output=True, text=True)

    subprocess.run(["chmod", "-R", "u+w", ann.path], check=True)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: the git directory can't be written, since you lack permission")
    assert ann.git("status", "--short") == ""
