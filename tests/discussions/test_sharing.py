import json

import pytest

from tests.discussions.clones import REASON, fetch, refused, stored, tell, texts
from tests.support import Repo

REF = "refs/gitwhy/discussions"
PROJECT = "https://github.example.com/acme/shop.git"


def with_origin(clone, remote):
    """Its origin has a forge's address, and git reaches a bare repository in its place."""
    clone.git("config", "remote.origin.url", PROJECT)
    clone.git("config", f"url.{remote.path}.insteadOf", PROJECT)
    return clone


@pytest.fixture
def sharers(repo, github, tmp_path):
    """Ann, who has fetched, Bob, who hasn't, and their remote."""
    repo.commit({"a.py": "a = 1\n"})
    remote = repo.clone(tmp_path / "remote.git", "--bare")
    bob = remote.clone(tmp_path / "bob")
    tell(github)
    fetch(with_origin(repo, remote), github)
    return repo, with_origin(bob, remote), remote


def has_the_reason(repository):
    return REASON in repository.git("cat-file", "--batch-all-objects", "--batch")


def test_a_teammate_gets_what_was_shared_with_no_call_to_the_forge(sharers, github):
    ann, bob, _ = sharers
    github.calls.clear()

    assert f"Shared 3 threads in {REF} on origin" in ann.run("discussions", "share").out
    assert "received 3 new or changed discussions" in bob.run("sync").out

    assert (stored(bob), github.calls) == (stored(ann), [])
    assert "They came by --fetch or sync" in bob.run("discussions", "status").out
    assert "threads" not in bob.why("sync")
    assert ann.run("discussions", "share").out == "origin already has these 3 threads\n"


def test_neither_sync_nor_a_mirror_push_carries_a_discussion(sharers, tmp_path):
    ann, bob, remote = sharers
    ann.why("init")
    ann.why("sync")
    assert not has_the_reason(remote)
    ann.why("discussions", "share")
    bob.why("init")
    bob.why("sync")
    bob.git("fetch")

    for clone in (ann, bob):
        mirror = Repo.create(tmp_path / f"{clone.path.name}-mirror.git", "--bare")
        clone.git("push", "--mirror", mirror.path)
        assert not has_the_reason(mirror)
        assert not has_the_reason(clone)
    assert has_the_reason(remote)


def test_sharing_an_older_copy_loses_nothing_and_brings_back_no_deleted_comment(sharers, github):
    ann, bob, remote = sharers
    github.comments.pop()
    github.comment(1, "Fixed.")
    github.open("Another")
    fetch(bob, github)
    bob.why("discussions", "share")

    assert ann.why("discussions", "share")["threads"] == 4

    assert stored(ann) == stored(bob)
    assert remote.git("rev-list", "--count", REF) == "1"


def test_after_a_sync_a_fetch_makes_no_call_for_a_thread_that_came_whole(sharers, github):
    ann, bob, _ = sharers
    ann.why("discussions", "share")
    bob.why("sync")
    github.calls.clear()

    assert fetch(bob, github)["changed"] == 0
    assert not any("/reviews" in call.target for call in github.calls)


def test_an_issue_that_became_confidential_leaves_the_remote_with_the_next_share(repo, gitlab, tmp_path):
    remote = Repo.create(tmp_path / "remote.git", "--bare")
    issue = gitlab.open("issues", "A hole", REASON)
    fetch(with_origin(repo, remote), gitlab)
    repo.why("discussions", "share")
    issue |= {"confidential": True, "updated_at": gitlab.now()}
    fetch(repo, gitlab)
    shared = json.loads(remote.git("show", f"{REF}:0.jsonl"))

    repo.why("discussions", "share")

    assert shared["title"] == "A hole"
    assert (stored(repo), remote.git("ls-tree", "--name-only", REF)) == ({}, "source.json")


def test_a_drop_leaves_what_was_shared(sharers):
    ann, _, _ = sharers
    before = stored(ann)
    ann.why("discussions", "share")
    ann.why("discussions", "drop")

    assert "no discussions to share" in ann.refused("discussions", "share")
    ann.why("sync")
    assert stored(ann) == before


@pytest.mark.parametrize("key", ["url", "pushurl"])
def test_they_are_not_shared_with_another_project(sharers, github, key):
    ann, _, _ = sharers
    ann.git("config", f"remote.origin.{key}", f"{github.url}/bob/fork.git")
    github.calls.clear()

    assert "they are shared only with their own project" in ann.refused("discussions", "share")
    assert github.calls == []


def test_a_remote_that_refuses_the_ref_is_told_of(sharers):
    ann, _, remote = sharers
    remote.git("config", "receive.hideRefs", "refs/gitwhy")

    assert f"you need the right to push {REF}" in ann.refused("discussions", "share")


def share_by_hand(remote, files):
    blobs = {name: remote.git("hash-object", "-w", "--stdin", stdin=text.encode()) for name, text in files.items()}
    tree = remote.git("mktree", stdin="".join(f"100644 blob {oid}\t{name}\n" for name, oid in blobs.items()).encode())
    remote.git("update-ref", REF, remote.git("commit-tree", tree, "-m", "Share"))


SOURCE = {"v": 1, "forge": "github", "site": "https://example.com", "project": "acme/shop"}
NOON = "2024-05-01T12:00:00Z"
POST = {"id": "description", "author": "ann", "text": "Hello", "created": NOON}
THREAD = {"name": "#7", "kind": "issue", "title": "Hi", "state": "open", "url": "", "updated": NOON, "posts": [POST]}


def test_the_documented_form_is_read_and_a_bad_line_hides_no_other(sharers):
    _, bob, remote = sharers
    wrong = [{"name": "../8"}, {"name": "#8", "updated": "2999-01-01T00:00:00Z"}, {"name": "#9", "posts": [7]}]
    lines = [json.dumps(THREAD | fields) for fields in ({"from_a_later_release": 1}, *wrong)]
    share_by_hand(remote, {"source.json": json.dumps(SOURCE), "0.jsonl": "\n".join([*lines, "{"])})

    assert bob.why("sync")["warnings"] == [f"{REF}:0.jsonl: skipped 4 threads not in the documented form"]
    assert texts(bob) == {"#7": ["Hello"]}


@pytest.mark.parametrize(
    ("source", "warning"),
    [({"v": 2}, "a newer git why"), ({"site": "javascript:x"}, "not in the documented form"), ({}, "not those of")],
)
def test_a_share_that_cant_be_used_is_a_warning_and_changes_nothing(sharers, source, warning):
    ann, _, remote = sharers
    before = stored(ann)
    share_by_hand(remote, {"source.json": json.dumps(SOURCE | source), "0.jsonl": json.dumps(THREAD)})

    assert warning in ann.why("sync")["warnings"][0]
    assert stored(ann) == before


def test_what_was_shared_does_not_choose_the_address(sharers, github):
    _, bob, remote = sharers
    share_by_hand(remote, {"source.json": json.dumps(SOURCE), "0.jsonl": json.dumps(THREAD)})
    bob.why("sync")

    assert "holds the discussions of https://example.com/acme/shop" in refused(bob, github)
