"""A clone knows its own events, also those from before version 0.2 kept a list of them."""

import pytest


def as_version_0_1_left_it(clone):
    """It kept no list, and logged recording and syncing with the same words."""
    (clone.path / ".git/gitwhy-own-events").unlink(missing_ok=True)
    clone.edit(".git/logs/refs/notes/gitwhy", "git why: update", "git why")
    clone.forget()


@pytest.mark.parametrize("teammate", ["ann@example.com", "bob@example.com"], ids=["in your name", "in their own"])
def test_after_an_upgrade_your_events_bind_in_your_clone_and_a_teammates_do_not(team, teammate):
    ann, bob, _ = team
    bob.git("config", "user.email", teammate)
    ann.why("decision", "confirm", "1", "--no-edit")
    for clone in (ann, bob):
        clone.why("sync")
    bob.why("decision", "deprecate", "1", "--no-edit")
    for clone in (bob, ann):
        clone.why("sync")

    as_version_0_1_left_it(ann)

    assert (ann.jwt()["authority"], [each["type"] for each in ann.jwt()["unverified"]]) == ("accepted", ["deprecate"])
    kinds = [each["kind"] for each in ann.why("doctor")["findings"]]
    assert {"local_event", "unverified_event"} <= set(kinds)
    ann.git("reflog", "expire", "--expire=now", "--all")
    ann.forget()
    assert ann.jwt()["authority"] == "accepted"


@pytest.mark.parametrize("options", [["--mirror"], []])
def test_copying_the_refs_copies_no_ownership(proposed, tmp_path, options):
    proposed.why("decision", "confirm", "1", "--no-edit")

    copy = proposed.clone(tmp_path / "copy", *options)
    copy.git("fetch", "origin", "refs/notes/*:refs/notes/*", "refs/gitwhy/*:refs/gitwhy/*")

    assert (copy.jwt()["authority"], len(copy.jwt()["unverified"])) == ("candidate", 1)
