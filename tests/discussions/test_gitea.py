"""Against Gitea itself."""

import shutil

import pytest

from tests.discussions import gitea
from tests.discussions.clones import QUESTION, REASON, REFUSAL, stored, texts
from tests.support import Repo

pytestmark = pytest.mark.skipif(not shutil.which("gitea"), reason="needs gitea on PATH")


@pytest.fixture
def story(tmp_path):
    (folder := tmp_path / "gitea").mkdir()
    with gitea.running_gitea(shutil.which("gitea"), folder) as server:
        yield gitea.tell(server)


def test_a_reviewed_and_a_declined_request_are_fetched_shared_and_answered_from(story, repo, tmp_path, monkeypatch):
    """It is one test, since starting Gitea takes longer than all that is asked of it."""
    server = story.gitea

    def clone(name):
        repo.git("clone", "--quiet", story.url, tmp_path / name)
        return Repo(tmp_path / name)

    ann, bob, cy = clone("ann"), clone("bob"), clone("cy")

    assert ann.why("discussions", "fetch", "--forge", "gitea")["warnings"] == []
    # Posts of one second are in no certain order.
    assert {name: set(each) for name, each in texts(ann).items()} == {
        "#1": {"We get HTTP 403 after each outage."},
        "#2": {"Fixes #1", "One question.", QUESTION, REASON, "Thanks!"},
        "#3": {"It would spread the load.", REFUSAL},
    }
    threads = stored(ann)
    assert [(each.kind, each.state) for each in threads.values()] == [
        ("issue", "closed"),
        ("pull", "merged"),
        ("pull", "closed"),
    ]
    assert story.squashed in threads["#2"].commits
    posts = {post.text: post for post in threads["#2"].posts}
    question, reply = posts[QUESTION], posts[REASON]
    assert (reply.reply_to, reply.path, reply.line, reply.is_maintainer) == (question.id, "retry.py", 3, True)
    assert reply.hunk.endswith("\n+    return max(delay, 7)")

    bob.why("discussions", "fetch", "--forge", "gitea", "--since", "2999-01-01")
    assert bob.why("retry.py:3")["why"] == []
    assert bob.why("retry.py:3", "--fetch")["why"][0]["text"] == REASON
    assert list(stored(bob)) == ["#1", "#2"]
    assert stored(bob)["#2"].posts == threads["#2"].posts

    thanks = posts["Thanks!"].id.removeprefix("comment-")
    server.call("bob", "PATCH", f"repos/ann/shop/issues/comments/{thanks}", body="Thank you!")
    server.call("ann", "PATCH", "repos/ann/shop", private=True)
    assert "without a token" in ann.refused("discussions", "fetch")
    monkeypatch.setenv("GITEA_TOKEN", "0" * 40)
    assert "refused the token from GITEA_TOKEN" in ann.refused("discussions", "fetch")
    monkeypatch.setenv("GITEA_TOKEN", server.tokens["ann"])
    ann.why("discussions", "fetch")
    assert set(texts(ann)["#2"]) == {"Fixes #1", "One question.", QUESTION, REASON, "Thank you!"}

    monkeypatch.delenv("GITEA_TOKEN")
    server.call("ann", "PATCH", "repos/ann/shop", private=False)
    ann.git("remote", "set-url", "origin", story.url.replace("//", f"//ann:{server.tokens['ann']}@"))
    ann.why("discussions", "share")
    assert cy.why("sync", "--fetch-only")["threads"] == 3
    assert stored(cy) == stored(ann)

    server.stop()
    quote = cy.why("retry.py:3")["why"][0]
    assert (quote["text"], quote["in_reply_to"], quote["where"]) == (REASON, QUESTION, "#2")
    why_not = cy.why("why don't we add jitter to retries?")
    assert (why_not["why"][0]["text"], why_not["discussions"][0]["outcome"]) == (REFUSAL, "closed without merging")
