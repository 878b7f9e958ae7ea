import os

import pytest

from tests.support import Repo

JWT = Repo.JWT


@pytest.mark.parametrize("options", [[], ["--no-edit"]])
@pytest.mark.parametrize("how", ["squash", "rebase"])
def test_an_acceptance_survives_a_squash_or_rebase_and_gc(proposed, how, options):
    proposed.git("switch", "-c", "side")
    proposed.commit({"src/auth.py": Repo.lines("auth", 21)})
    proposed.why("decision", "confirm", "1", *options)
    proposed.commit()
    proposed.git("switch", "main")
    proposed.commit({"other": "x"})
    proposed.git(
        *(
            ["merge", "--squash", "side"]
            if how == "squash"
            else ["cherry-pick", "--keep-redundant-commits", "main..side"]
        )
    )
    proposed.commit()
    for command in ("branch -D side", "reflog expire --expire=now --all", "gc --prune=now", "notes --ref=gitwhy prune"):
        proposed.git(*command.split())

    row = proposed.jwt()

    assert (row["currency"], row["staleness"], row["acceptance"]["via"]) == ("active", 0, "confirm")


def test_a_branch_cannot_withdraw_mains_decision_before_review(team):
    ann, bob, _ = team
    ann.why("decision", "confirm", "1")
    ann.commit()
    ann.git("push")
    ann.git("switch", "-c", "side")
    ann.why("decision", "deprecate", "1")
    ann.commit()
    ann.why("sync")
    bob.git("pull")
    bob.why("sync")

    assert (ann.governing("src/auth.py"), bob.governing("src/auth.py")) == ([], ["0001-jwt"])


def test_a_fresh_clone_is_told_to_sync_and_then_agrees(approvers):
    ann, bob, _ = approvers
    assert ann.why("decision", "confirm", "1", "--no-edit")["unshared_events"] == 1
    assert "git why sync" in ann.run("src/auth.py").out
    assert ann.why("sync")["sent"] == 1
    assert "notes_not_fetched" in [finding["kind"] for finding in bob.why("doctor", status=1)["findings"]]

    assert bob.why("sync", "--fetch-only")["received"] == 1

    assert bob.why("src/auth.py") == ann.why("src/auth.py")


def test_two_clones_that_push_at_once_both_land(team):
    *clones, remote = team
    for clone in clones:
        clone.why("episode", "add", clone.path.name, "--path", "src")

    with clones[0].spawn("sync") as one, clones[1].spawn("sync") as other:
        assert (one.wait(), other.wait()) == (0, 0)

    assert len(remote.notes()) == 2


def test_after_init_a_plain_fetch_brings_events_and_loses_none(approvers):
    ann, bob, _ = approvers
    bob.why("init")
    bob.git("fetch")
    bob.why("episode", "add", "Mine", "--path", "src")
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")

    bob.git("fetch", "--prune")

    assert bob.why("src/auth.py")["answer_basis"] == "decision"
    assert [row["text"] for row in bob.why("episode", "list")["episodes"]] == ["Mine"]


def test_a_contributors_fork_accepts_nothing(approvers):
    ann, bob, _ = approvers
    bob.why("decision", "confirm", "1", "--no-edit")
    ann.git("remote", "add", "fork", bob.path)
    ann.why("init")

    ann.git("fetch", "--all")

    assert ann.governing("src/auth.py") == []


def test_a_deletion_is_never_spread(team):
    ann, bob, remote = team
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")
    bob.why("sync")
    events = remote.notes()
    bob.git("notes", "--ref=gitwhy", "remove", *events)
    bob.why("sync")
    assert bob.notes() == remote.notes() == events

    remote.git("update-ref", "-d", "refs/notes/gitwhy")
    ann.why("sync")
    assert remote.notes() == events


def test_a_withdrawal_beats_a_confirm_that_did_not_know_of_it_whatever_the_clocks(approvers):
    ann, bob, _ = approvers
    ann.why("decision", "deprecate", "1", "--no-edit")
    bob.why("decision", "confirm", "1", "--no-edit")
    for clone in (ann, bob, ann):
        clone.why("sync")
    assert [clone.why()["conflicts"][0]["kind"] for clone in (ann, bob)] == ["disagreeing_events"] * 2
    assert bob.governing("src/auth.py") == []

    os.environ["GIT_AUTHOR_DATE"] = "2001-01-01T00:00:00+0000"
    bob.why("decision", "confirm", "1", "--no-edit")

    assert (bob.governing("src/auth.py"), bob.why()["conflicts"]) == (["0001-jwt"], [])


def test_a_refused_push_or_an_unreachable_remote_changes_nothing(team):
    ann, bob, remote = team
    bob.why("episode", "add", "Theirs", "--path", "src")
    bob.why("sync")
    ann.why("decision", "confirm", "1")
    before = ann.git("rev-parse", "refs/notes/gitwhy")
    remote.write({"hooks/pre-receive": "#!/bin/sh\necho no notes here\nexit 1\n"})
    (remote.path / "hooks/pre-receive").chmod(0o755)

    assert "no notes here" in ann.refused("sync")
    remote.path.rename(remote.path.with_name("gone"))
    assert "can't be reached" in ann.refused("sync")
    assert "no remote" in ann.refused("sync", "--", "--upload-pack=x")
    assert ann.git("rev-parse", "refs/notes/gitwhy") == before


def test_sixteen_parallel_confirms_all_land(repo):
    repo.commit({f"adr/{number:04}-x.md": Repo.adr("Proposed", f"Title {number}") for number in range(1, 17)})

    running = [repo.spawn("decision", "confirm", str(number)) for number in range(1, 17)]

    assert [(process.communicate()[1], process.returncode) for process in running] == [(b"", 0)] * 16
    assert len(repo.notes()) == 16
    assert {row["authority"] for row in repo.rows().values()} == {"accepted"}


def test_a_note_edited_by_hand_loses_nothing_in_a_sync(approvers):
    ann, bob, _ = approvers
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")
    bob.why("sync")
    bob.git("notes", "--ref=gitwhy", "add", "--force", "--message=scribble", *bob.notes())

    for clone in (bob, ann):
        clone.why("sync")

    assert (ann.notes(), len(ann.notes())) == (bob.notes(), 2)
    assert ann.governing("src/auth.py") == bob.governing("src/auth.py") == ["0001-jwt"]
