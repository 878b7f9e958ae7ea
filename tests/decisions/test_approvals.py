"""Approvers sign with real keys, and only their signatures decide without a commit."""

import os
import shutil

import pytest

from tests.keys import APPROVERS, approvals, give_key
from tests.support import Repo, ids

CHECK = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n```\n"


def decide(clone, verb, *options):
    clone.why("sync")
    clone.why("decision", verb, "1", *options)
    clone.why("sync")


def share(ann, bob, files):
    ann.commit(files)
    ann.git("push")
    bob.git("pull")


@pytest.fixture
def two_required(approvers):
    ann, bob, _ = approvers
    accepted = ann.read(Repo.JWT).replace("Proposed", "Accepted") + CHECK
    share(ann, bob, approvals(ann.read(APPROVERS), required=2) | {Repo.JWT: accepted})
    return ann, bob


def test_a_listed_key_accepts_everywhere_with_no_edit(approvers):
    ann, bob, _ = approvers
    decide(ann, "confirm", "--no-edit")

    assert "counts: signed by ann@example.com" in bob.run("sync").out

    assert bob.jwt() == ann.jwt()
    assert (bob.governing("src/auth.py"), bob.jwt()["acceptance"]["signed_by"]) == (["0001-jwt"], ["ann@example.com"])


def test_an_unlisted_key_accepts_nothing(approvers):
    ann, bob, _ = approvers
    give_key(bob, "mallory")
    decide(bob, "confirm", "--no-edit")

    ann.why("sync")

    assert (ann.jwt()["authority"], len(ann.jwt()["unverified"]), bob.jwt()["local_only"]) == ("candidate", 1, True)


def test_a_change_cannot_appoint_its_author(approvers):
    ann, bob, _ = approvers
    share(ann, bob, {Repo.JWT: ann.read(Repo.JWT).replace("Proposed", "Accepted") + CHECK})
    bob.git("switch", "-c", "topic")
    bob.commit({APPROVERS: give_key(bob, "mallory"), "src/auth.py": "eval(x)\n"})
    decide(bob, "deprecate", "--no-edit")

    review = bob.why("review", "main", "--fail-on", "violated", status=1)

    assert (ids(review["violations"]), review["decision_changes"]) == (["0001-jwt"], [])


def test_an_uncommitted_list_appoints_nobody(approvers):
    ann, bob, _ = approvers
    line = give_key(bob, "mallory")
    decide(bob, "confirm", "--no-edit")
    ann.why("sync")

    ann.write({APPROVERS: line})

    assert ann.jwt()["authority"] == "candidate"


def test_taking_a_key_out_unverifies_its_events_and_an_end_date_keeps_them(approvers):
    ann, bob, _ = approvers
    anns, bobs = ann.read(APPROVERS).splitlines(keepends=True)
    decide(bob, "confirm", "--no-edit")
    ann.why("sync")

    for listed, authority in [("", "candidate"), ("20240601", "accepted"), ("20230601", "candidate")]:
        ann.commit({APPROVERS: anns + (bobs.replace(" ", f' valid-before="{listed}" ', 1) if listed else "")})
        assert ann.jwt()["authority"] == authority


def test_a_list_saved_on_windows_reads_the_same(approvers):
    ann, bob, _ = approvers
    share(ann, bob, {APPROVERS: ("\ufeff" + ann.read(APPROVERS).replace("\n", "\r\n")).encode()})
    decide(ann, "confirm", "--no-edit")

    assert [each["counts"] for each in bob.why("sync")["events"]] == [True]


def test_two_approvers_accept_and_two_withdraw_and_the_status_does_neither(two_required):
    ann, bob = two_required
    assert "awaits approval" in ann.run("decision", "list").out
    decide(ann, "confirm")
    assert (ann.jwt()["authority"], ann.jwt()["pending"][0]["by"]) == ("candidate", "ann@example.com")
    decide(bob, "confirm")
    assert bob.jwt()["acceptance"]["signed_by"] == ["ann@example.com", "bob@example.com"]

    decide(ann, "deprecate")
    share(ann, bob, {})
    bob.why("sync")
    assert (bob.jwt()["authority"], len(bob.jwt()["checks"])) == ("accepted", 1)

    decide(bob, "deprecate")
    assert bob.jwt()["authority"] == "withdrawn"


def test_two_approvals_by_one_person_are_one_even_with_two_keys(two_required):
    ann, bob = two_required
    second_key = give_key(bob, "laptop").replace("laptop@", "ann@")
    share(ann, bob, {APPROVERS: ann.read(APPROVERS) + second_key})

    for clone in (ann, ann, bob):
        decide(clone, "confirm")

    assert (bob.jwt()["authority"], len(bob.jwt()["pending"])) == ("candidate", 1)


def test_approvals_of_different_texts_accept_neither_and_an_edit_needs_new_ones(two_required):
    ann, bob = two_required
    decide(ann, "confirm")
    share(ann, bob, {Repo.JWT: ann.read(Repo.JWT).replace("locally", "twice")})
    decide(bob, "confirm")
    assert bob.jwt()["authority"] == "candidate"
    decide(ann, "confirm")

    ann.commit({Repo.JWT: ann.read(Repo.JWT).replace("twice", "never").replace("src/auth.py", "lib/")})

    assert (ann.jwt()["decision"], ann.jwt()["scope"]) == ("Services verify signed tokens twice.", ["src/auth.py"])


def test_a_record_that_too_few_approved_supersedes_nothing(two_required):
    ann, bob = two_required
    decide(ann, "confirm")
    decide(bob, "confirm")

    for status in ("Accepted", "Deprecated"):
        bob.commit({"docs/adr/0002-new.md": Repo.adr(status, "New", text="This ADR supersedes ADR 1.")})
        assert bob.jwt()["authority"] == "accepted"


def test_doctor_says_which_records_would_need_signing_before_that_is_required(approvers):
    ann, _, _ = approvers
    decide(ann, "confirm")
    ann.commit()

    ann.write(approvals(ann.read(APPROVERS), required=2))

    found = {each["kind"]: each["message"] for each in ann.why("doctor")["findings"]}
    assert (found["needs_signing"], ann.jwt()["authority"]) == ("0001-jwt has 1 of 2 signatures", "accepted")
    assert set(found) == {"needs_signing", "uncommitted_settings", "missing_hook"}


def test_only_an_approvers_confirm_resets_staleness(approvers):
    ann, bob, _ = approvers
    share(ann, bob, {Repo.JWT: ann.read(Repo.JWT).replace("Proposed", "Accepted")})
    share(ann, bob, {"src/auth.py": Repo.lines("other")})
    bob.git("config", "--unset", "gpg.format")

    decide(bob, "confirm")
    ann.why("sync")
    assert (ann.jwt()["currency"], len(ann.jwt()["unverified"])) == ("needs_review", 1)

    decide(ann, "confirm")
    assert ann.jwt()["currency"] == "active"


def test_a_copy_of_an_old_signed_event_does_not_come_back_as_new(approvers):
    ann, bob, _ = approvers
    decide(ann, "deprecate", "--no-edit")
    line = ann.git("cat-file", "blob", *ann.notes())
    decide(ann, "confirm", "--no-edit")
    bob.why("sync")

    bob.add_note(line.replace("SIGNATURE-----\\n", "SIGNATURE-----\\n\\n", 1))
    bob.why("sync")

    assert "signed by" in ann.why("sync")["events"][0]["verdict"]
    assert ann.jwt()["authority"] == "accepted"


def test_removing_a_signed_event_from_the_remote_hides_it_from_no_new_clone(approvers, tmp_path):
    ann, bob, remote = approvers
    decide(ann, "confirm", "--no-edit")
    bob.why("sync")
    bob.git("notes", "--ref=gitwhy", "remove", *bob.notes())
    bob.git("push", "origin", "refs/notes/gitwhy")

    fresh = remote.clone(tmp_path / "fresh")
    fresh.why("sync", "--fetch-only")

    assert fresh.governing("src/auth.py") == ["0001-jwt"]


def test_without_ssh_keygen_no_signature_counts_and_a_gate_is_an_error(approvers, tmp_path, monkeypatch):
    ann, bob, _ = approvers
    decide(ann, "confirm", "--no-edit")
    bob.why("sync")
    assert bob.jwt()["authority"] == "accepted"
    (tmp_path / "bin").mkdir()
    os.symlink(shutil.which("git"), tmp_path / "bin" / "git")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    answer = bob.why("src/auth.py")

    assert (answer["decisions"], "ssh-keygen was not found" in answer["warnings"][0]) == ([], True)
    assert "can't be checked" in bob.refused("review", "--staged", "--fail-on", "violated")
    assert "can't be checked" in bob.refused("decision", "check")
    assert "can't be signed" in bob.refused("decision", "deprecate", "1")
    assert (bob.git("status", "--short"), len(bob.notes())) == ("", 1)


def test_a_gate_is_an_error_without_the_list_or_without_the_events(two_required):
    ann, _ = two_required
    assert "git why sync" in ann.refused("review", "--staged", "--fail-on", "violated")

    ann.commit({APPROVERS: None})

    assert "no such file is committed" in ann.refused("decision", "check")


@pytest.mark.parametrize("setting", ["required = 2", "signers = 3", 'signers = "../x"', 'signers = "a"\nrequired = -1'])
def test_bad_settings_are_refused_with_a_hint(repo, setting):
    repo.write({".gitwhy.toml": f"[approvals]\n{setting}\n"})

    assert "approvals." in repo.refused("decision", "list")
