import json

import pytest

from gitwhy.errors import UnreadableError
from gitwhy.events import store
from gitwhy.events.event import decode

EPISODE = {"text": "Outage", "date": "2024-01-01", "paths": ["src"]}
RECORD = {"path": "a.md", "title": "A", "blob": "a" * 40, "status": "accepted"}
EVENT = {"v": 1, "type": "confirm", "by": {"name": "Ann"}, "at": "2024-01-01T00:00:00Z", "record": RECORD}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"at": "2024-01-01T00:00:00"}, "no time zone"),
        ({"commit": "HEAD"}, "object id is malformed"),
        ({"record": RECORD | {"path": "../a.md"}}, "not relative to the root"),
        ({"record": RECORD | {"status": "blessed"}}, "no status"),
        ({"record": None, "candidate": "cand_1"}, "what it is about"),
        ({"episode": EPISODE}, "what it is about"),
        ({"type": "episode"}, "what it is about"),
    ],
)
def test_an_event_with_a_wrong_field_is_refused_with_the_reason(change, problem):
    assert decode(json.dumps(EVENT).encode(), "").record.path == "a.md"
    with pytest.raises(UnreadableError, match=problem):
        decode(json.dumps(EVENT | change).encode(), "")


def test_a_union_keeps_both_versions_of_an_edited_note_in_either_order():
    for sides in ([{"n": "n"}, {"n": "edit"}], [{"n": "edit"}, {"n": "n"}]):
        assert store.union(*sides) == {"n": "n", "edit": "edit"}
    assert store.union({"n": "b"}, {"n": "a"}) == store.union({"n": "a"}, {"n": "b"}) == {"n": "a", "a": "a", "b": "b"}


def test_a_lock_that_was_left_behind_is_named_and_nothing_is_recorded(governed, monkeypatch):
    monkeypatch.setattr(store, "_PAUSE_SECONDS", 0)
    governed.git("config", "core.filesRefLockTimeout", "0")
    governed.write({".git/refs/notes/gitwhy.lock": ""})

    assert ".lock file" in governed.refused("episode", "add", "Outage", "--path", "src")
    assert governed.notes() == set()


def test_a_runner_with_no_identity_can_merge_the_events_that_it_fetches(team, sealed):
    ann, bob, _ = team
    ann.why("episode", "add", "From Ann", "--path", "src")
    bob.why("episode", "add", "From Bob", "--path", "src")
    ann.why("sync")
    (sealed / ".gitconfig").write_text("")

    assert bob.why("sync", "--fetch-only")["received"] == 1
    assert len(bob.notes()) == 2


def test_events_that_the_remote_dropped_are_kept_even_if_it_refuses_them_back(team):
    ann, bob, remote = team
    ann.why("episode", "add", "From Ann", "--path", "src")
    ann.why("sync")
    bob.why("init")
    bob.git("fetch")
    remote.git("update-ref", "-d", "refs/notes/gitwhy")
    remote.git("config", "receive.hideRefs", "refs/notes")

    assert "that the remote has dropped are kept here" in bob.refused("sync")
    assert bob.notes() == ann.notes()
