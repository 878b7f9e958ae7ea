"""`git why PLACE --fetch`, and what follows it."""

import re
import shlex

import pytest

from tests.discussions.clones import CAPPED, QUESTION, REASON, REFUSAL, fetch, stored, tell, texts
from tests.discussions.servers import Reply


@pytest.fixture
def told(repo, github):
    """retry.py:3 came from #2, though no message says so. The clone knows the API, and has no threads."""
    repo.commit({"retry.py": "import time\n"}, "Start")
    told = tell(github, repo.commit({"retry.py": CAPPED.replace("backoff", "back_off")}, "Wait longer"))
    assert fetch(repo, github, "--since", "today")["threads"] == 0
    github.calls.clear()
    return told


@pytest.mark.parametrize("place", ["retry.py:3", "retry.py:back_off", "back_off", "HEAD", "#2", "retry.py:3 --brief"])
def test_a_place_fetches_its_request_and_the_issue_that_it_closes(repo, github, told, place):
    result = repo.run(*place.split(), "--fetch")

    assert texts(repo) == {"#1": told["#1"], "#2": told["#2"]}
    assert result.err == f"Fetched #2, #1, in {len(github.calls)} calls\n"
    assert (result.status, result.out) == (0, repo.run(*place.split()).out)


def test_a_question_never_fetches_by_itself(repo, github, told):
    for words in (["retry.py:3"], ["HEAD"], ["#2"], ["why wait?"], [], ["refresh"], ["doctor"]):
        repo.run(*words)

    assert github.calls == []


@pytest.mark.parametrize("words", [[], ["retry.py"], ["why is backoff slow"], ["jitter"], ["#2", "--repo", "all"]])
def test_any_other_kind_of_question_is_refused_with_no_call(repo, github, told, words):
    assert "--fetch is for lines, a symbol, a commit or a thread" in repo.refused(*words, "--fetch")
    assert github.calls == []


def test_numbers_in_the_message_and_in_a_comment_are_fetched_unless_they_are_another_projects(repo, github, told):
    github.open("Slow")
    repo.commit({"a.py": "# See #4.\nLIMIT = 5\n"}, "Add a limit\n\nAs said in acme/shop#3 and in other/lib#1.")

    assert repo.run("a.py:2", "--fetch").err.startswith("Fetched #3, #4, in")


def test_a_rebased_commit_is_remembered_with_the_merged_request_that_held_it(repo, github, told):
    commit = repo.commit({"a.py": "LIMIT = 5\n"})
    github.request("Built on it", holds=[commit])
    github.request("Add a", merged_as="e" * 40, holds=[commit])

    repo.why("a.py:1", "--fetch")
    assert list(stored(repo)) == ["#5"]
    fetch(repo, github)

    assert commit in stored(repo)["#5"].commits


def test_it_makes_at_most_15_calls_and_a_whole_fetch_brings_the_rest(repo, github, told):
    for number in range(40):
        github.comment(2, f"Remark {number}")

    result = repo.run("retry.py:3", "--fetch")

    assert (result.status, len(github.calls), stored(repo)["#2"].is_partial) == (0, 15, True)
    assert "Warning: stopped after 15 calls" in result.err
    fetch(repo, github)
    assert len(texts(repo)["#2"]) == len(told["#2"]) + 40


def test_a_commit_that_was_never_pushed_has_no_thread(repo, github, told):
    repo.commit({"a.py": "LIMIT = 5\n"})
    github.fail("/commits/", Reply(422, {"message": "No commit found for SHA"}))

    assert repo.run("a.py:1", "--fetch")[::2] == (0, "Found no pull request or issue for this, in 2 calls\n")


def test_a_number_that_the_project_lacks_is_an_error(repo, github, told):
    assert f"{github.url}/acme/shop has no #99" in repo.refused("#99", "--fetch")


def test_a_project_that_is_hidden_is_not_taken_for_one_with_no_thread(repo, github, told):
    github.token = "sesame"

    assert "does not show acme/shop without a token" in repo.refused("retry.py:3", "--fetch")


def test_a_failure_after_the_first_thread_is_only_a_warning(repo, github, told):
    github.fail("/issues/1", Reply(500))

    result = repo.run("retry.py:3", "--fetch")

    assert (result.status, texts(repo)) == (0, {"#2": told["#2"]})
    assert "Warning: not every thread was fetched" in result.err


def test_a_forge_whose_name_tells_nothing_is_named_once_as_the_hint_says(repo, github):
    tell(github, repo.commit({"retry.py": CAPPED}))
    assert "`git why discussions fetch --forge github`" in repo.refused("retry.py:3", "--fetch")

    assert repo.why("discussions", "fetch", "--forge", "github", "--since", "today")["calls"] == 4

    assert repo.run("retry.py:3", "--fetch").err.startswith("Fetched #2")


@pytest.mark.parametrize("place", ["retry.py:3", "retry.py:backoff", "HEAD"])
def test_the_command_that_an_answer_offers_brings_the_reason(repo, github, place):
    repo.commit({"retry.py": "import time\n"}, "Start")
    tell(github, repo.commit({"retry.py": CAPPED}, "Wait longer (#2)"))
    fetch(repo, github, "--since", "today")

    offered = re.search(r"To read that: git why (.+ --fetch)", " ".join(repo.run(place).out.split()))[1]
    answer = repo.why(*shlex.split(offered))

    assert {each["id"] for each in answer["discussions"]} == {"#1", "#2"}
    assert REASON in [row["text"] for row in answer["why"]]


def test_a_record_from_a_thread_quotes_it_and_has_the_files_that_it_changed(repo, github, told):
    assert "first run `git why '#2' --fetch`" in repo.refused("decision", "new", "Wait", "--from", "#2")
    fetch(repo, github)

    merged, declined = (repo.why("decision", "new", "Wait", "--from", name) for name in ("#2", "#3"))

    assert (merged["scope"], declined["scope"]) == (["retry.py"], [])
    assert REFUSAL in repo.read(declined["file"])


def test_a_record_quotes_a_reply_with_its_question_its_writer_and_its_link(repo, github, told):
    fetch(repo, github)

    text = " ".join(repo.read(repo.why("decision", "new", "Wait", "--from", "retry.py:3")["file"]).split())

    source = f"#2 (merged), 2024-05-01, ann (a maintainer) {github.url}/acme/shop/pull/2#2"
    assert f'In reply to "{QUESTION}": "{REASON}" {source}' in text


def test_after_a_drop_the_cache_is_empty_and_the_answer_is_as_before_any_fetch(repo, github, told):
    repo.why("discussions", "drop")
    before = repo.why("retry.py:3")
    fetch(repo, github)
    assert repo.why("retry.py:3")["why"]

    repo.why("discussions", "drop")

    assert list((repo.path / ".git/gitwhy").iterdir()) == []
    assert repo.why("retry.py:3") == before
