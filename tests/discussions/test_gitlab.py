from datetime import timedelta

from tests.discussions.clones import CAPPED, QUESTION, REASON, fetch, files_holding, refused, stored, texts
from tests.discussions.servers import HUNK, Reply

HEAD, SQUASHED = "a" * 40, "b" * 40


def review(gitlab, squashed=SQUASHED, head_then=HEAD):
    gitlab.open("issues", "Banned during outages", "We get HTTP 403.")
    merged = {"state": "merged", "merged_at": "2024-05-02T10:00:00.000+02:00", "merge_commit_sha": None}
    gitlab.open("merge_requests", "Wait longer", "Closes #1", sha=HEAD, squash_commit_sha=squashed, **merged)
    position = {"head_sha": head_then, "old_path": "retry.py", "new_path": "retry.py", "old_line": None, "new_line": 3}
    gitlab.note("merge_requests", 1, QUESTION, by="bob", position=position)
    return gitlab.note("merge_requests", 1, REASON, is_reply=True, position=position)


def test_a_merge_request_is_numbered_apart_and_its_notes_get_their_hunk(repo, gitlab, monkeypatch):
    monkeypatch.setenv("GITLAB_TOKEN", "sesame")
    monkeypatch.setenv("GITLAB_HOST", gitlab.url)
    review(gitlab)
    gitlab.note("merge_requests", 1, "approved this merge request", system=True)

    fetch(repo, gitlab)

    assert texts(repo) == {"!1": ["Closes #1", QUESTION, REASON], "#1": ["We get HTTP 403."]}
    request = stored(repo)["!1"]
    assert (request.kind, request.state, request.closed) == ("pull", "merged", "2024-05-02T08:00:00Z")
    assert request.commits == (HEAD, SQUASHED)
    assert [(post.is_maintainer, post.reply_to, post.path, post.hunk) for post in request.posts[1:]] == [
        (False, "", "retry.py", HUNK),
        (True, "note-1", "retry.py", HUNK),
    ]
    assert request.posts[2].url == f"{gitlab.url}/acme/shop/-/merge_requests/1#note_2"


def test_a_note_on_an_earlier_version_gets_no_hunk_from_the_last(repo, gitlab):
    review(gitlab, head_then="d" * 40)

    fetch(repo, gitlab)

    assert [(post.path, post.hunk) for post in stored(repo)["!1"].posts[1:]] == [("retry.py", "")] * 2


def test_a_later_fetch_reads_only_the_threads_that_changed(repo, gitlab):
    reply = review(gitlab)
    gitlab.note("issues", 1, "Seen here too.")
    fetch(repo, gitlab)
    assert fetch(repo, gitlab)["calls"] == 2
    reply |= {"body": "It is 9 s now.", "updated_at": gitlab.now()}
    gitlab.threads["merge_requests"][1]["updated_at"] = reply["updated_at"]

    assert fetch(repo, gitlab)["changed"] == 1
    assert texts(repo)["!1"][2] == "It is 9 s now."


def test_a_thread_that_had_just_changed_is_read_again_since_a_second_note_may_not_move_its_date(repo, gitlab):
    issue = gitlab.open("issues", "Banned", "We get HTTP 403.")
    first = gitlab.note("issues", 1, "Seen here too.")
    gitlab.clock -= timedelta(minutes=59, seconds=50)
    fetch(repo, gitlab)
    gitlab.note("issues", 1, "And here.")
    issue["updated_at"] = first["updated_at"]

    fetch(repo, gitlab)

    assert texts(repo)["#1"][1:] == ["Seen here too.", "And here."]


def test_notes_take_a_token_even_in_a_public_project_and_the_descriptions_stay_meanwhile(repo, gitlab):
    review(gitlab)
    gitlab.fail("/discussions", Reply(401, {"message": "401 Unauthorized"}))

    assert f"set GITLAB_TOKEN to a token that can read the project, and GITLAB_HOST to {gitlab.host}" in refused(
        repo, gitlab
    )
    assert texts(repo) == {"!1": ["Closes #1"], "#1": ["We get HTTP 403."]}


def test_confidential_issues_and_internal_notes_are_never_stored(repo, gitlab, tmp_path):
    gitlab.open("issues", "A secret hole", "secret", confidential=True)
    gitlab.note("issues", 1, "secret")
    gitlab.open("issues", "Public", "Open to all.")
    gitlab.note("issues", 2, "secret", internal=True)
    gitlab.note("issues", 2, "secret", confidential=True)

    fetch(repo, gitlab)
    assert "or it is confidential" in repo.refused("#1", "--fetch")

    assert texts(repo) == {"#2": ["Open to all."]}
    assert files_holding(tmp_path, "secret") == []


def test_an_issue_that_becomes_confidential_is_wiped(repo, gitlab, tmp_path):
    issue = gitlab.open("issues", "A hole", "A secret way in.")
    fetch(repo, gitlab)
    issue |= {"confidential": True, "updated_at": gitlab.now()}

    assert fetch(repo, gitlab)["threads"] == 0
    assert files_holding(tmp_path, "A secret way in") == []


def test_lines_fetch_their_merge_request_and_the_issue_that_it_closes(repo, gitlab):
    review(gitlab, repo.commit({"retry.py": CAPPED}))
    gitlab.open("issues", "Unrelated")
    fetch(repo, gitlab, "--since", "today")

    assert repo.run("retry.py:3", "--fetch").err.startswith("Fetched !1, #1, in ")
    assert texts(repo)["!1"] == ["Closes #1", QUESTION, REASON]
