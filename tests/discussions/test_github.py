import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy import limits
from gitwhy.discussions.thread import Post
from tests.discussions.clones import REASON, fetch, files_holding, refused, stored, tell, texts
from tests.discussions.servers import HUNK, GitHub, Reply


def test_a_fetch_stores_every_thread_with_its_posts_in_order(repo, github):
    told = tell(github)

    fetched = fetch(repo, github)

    assert texts(repo) == told
    assert (fetched["changed"], fetched["calls"], fetched["warnings"]) == (3, len(github.calls), [])
    assert [(each.kind, each.state, each.commits, each.is_partial) for each in stored(repo).values()] == [
        ("issue", "open", (), False),
        ("pull", "merged", ("a" * 40, "b" * 40), False),
        ("pull", "closed", ("c" * 40,), False),
    ]


def test_a_reply_on_a_line_keeps_its_question_its_hunk_and_who_wrote_it(repo, github):
    tell(github)
    fetch(repo, github)

    _, question, reply, *_ = stored(repo)["#2"].posts

    url = f"{github.url}/acme/shop/pull/2#2"
    assert reply == Post(
        "line-2", "ann", REASON, "2024-05-01T03:00:00Z", url, True, False, question.id, "retry.py", HUNK, 3
    )
    assert (question.author, question.is_maintainer, question.reply_to) == ("bob", False, "")


def test_a_review_that_was_never_submitted_or_has_no_words_is_no_post(repo, github):
    github.request("Wait longer", "Why not")
    github.review(1, "A draft.", state="PENDING")
    github.review(1, "", state="APPROVED")

    fetch(repo, github)

    assert texts(repo) == {"#1": ["Why not"]}


def test_a_second_fetch_makes_one_call_for_each_list_and_needs_no_options(repo, github):
    tell(github)
    github.page_size = 3
    fetch(repo, github)

    again = repo.why("discussions", "fetch")

    assert (again["changed"], again["calls"]) == (0, 4)


def test_a_later_fetch_picks_up_new_and_edited_comments_and_forgets_deleted_ones(repo, github, tmp_path):
    told = tell(github)
    fetch(repo, github)
    github.line_comments[1] |= {"body": "It is 9 s now.", "updated_at": github.now()}
    github.comments.pop()
    github.comment(1, "Fixed.")
    github.issues[1] |= {"state": "closed", "state_reason": "not_planned"}
    told["#1"][1], told["#2"][2] = "Fixed.", "It is 9 s now."

    assert fetch(repo, github)["changed"] == 2

    assert texts(repo) == told
    assert stored(repo)["#1"].is_not_planned
    assert files_holding(tmp_path, "Seen here too") == []


def test_since_leaves_out_older_threads_until_a_fetch_without_it(repo, github):
    told = tell(github)

    recent = fetch(repo, github, "--since", "2024-05-01T07:00")

    assert (texts(repo), recent["since"]) == ({"#1": told["#1"], "#3": told["#3"]}, "2024-05-01T07:00:00Z")
    assert fetch(repo, github)["since"] is None
    assert texts(repo) == told


def test_a_date_that_is_none_is_refused(repo, github):
    assert '"soon" is not a date' in repo.refused("discussions", "fetch", "--since", "soon")


def test_a_deleted_user_a_null_body_a_bot_and_a_huge_comment_are_all_stored(repo, github):
    github.open("Crash", None, by=None)
    github.comment(1, "Gone.", by="ghost")
    github.comment(1, "Coverage fell.", by="codecov[bot]")
    github.comment(1, "x" * 2_000_000)

    assert fetch(repo, github)["warnings"] == []

    assert [(post.author, post.is_bot, len(post.text)) for post in stored(repo)["#1"].posts] == [
        ("", False, 0),
        ("", False, 5),
        ("codecov[bot]", True, 14),
        ("ann", False, limits.POST_CHARACTERS),
    ]


@pytest.mark.parametrize("wrong", [{"number": "1; drop"}, {"title": 7}, {"user": "bob"}, {"created_at": "soon"}])
def test_a_malformed_row_is_a_warning_and_hides_no_other(repo, github, wrong):
    github.issues[github.open("Odd")] |= wrong
    github.open("Fine")

    warnings = fetch(repo, github)["warnings"]

    assert list(stored(repo)) == ["#2"]
    assert warnings == [f"skipped 1 item that {github.api} sent in an unknown form"]


def test_a_list_that_is_turned_off_hides_no_other(repo, github):
    github.request("Wait longer", "Because.")
    github.fail("/issues?", Reply(410, {"message": "Issues are disabled for this repo"}))

    assert fetch(repo, github)["warnings"] == ["the project's issues are turned off, or hidden from you"]
    assert texts(repo) == {"#1": ["Because."]}


def test_where_the_forge_refuses_a_deep_page_older_comments_are_fetched_by_thread(repo, github):
    told = tell(github)
    too_deep = Reply(422, {"message": "Pagination is limited for this resource"})
    github.fault = lambda target: too_deep if "issues/comments" in target and "page=2" in target else None

    assert "the list of comments ends early" in fetch(repo, github)["warnings"][0]
    assert texts(repo) == told


def test_where_a_long_list_ends_with_a_full_page_older_comments_are_fetched_by_thread(repo, github):
    told, github.page_size = tell(github), 100
    for number in range(200):
        github.comment_on_line(3, f"Remark {number}")
    github.fault = lambda target: (
        "pulls/comments" in target and "page=2" in target and Reply(200, github.line_comments[101:1:-1])
    )

    fetch(repo, github)

    assert texts(repo)["#2"] == told["#2"]


def test_a_stopped_list_starts_again_if_its_next_page_has_expired(repo, github):
    told = tell(github)
    github.fail("page=2", Reply(429))
    refused(repo, github)
    github.fail("page=2", Reply(400, {"message": "Invalid cursor"}), times=1)

    assert fetch(repo, github)["warnings"] == []
    assert texts(repo) == told


STEPS = st.lists(
    st.tuples(st.sampled_from(["open", "comment", "line", "edit", "fetch"]), st.integers(0, 9)), max_size=25
)


@settings(max_examples=8)
@given(STEPS)
def test_however_fetches_were_stopped_the_next_whole_one_equals_a_fresh_one(repo, steps):
    repo.git("config", "remote.origin.url", "https://code.example.com/acme/shop.git")
    repo.why("discussions", "drop")
    with GitHub() as github:
        tell(github)
        for at, (step, number) in enumerate(steps):
            if step == "open":
                github.request(f"Request {at}")
            elif step == "comment":
                github.comment(number % len(github.issues) + 1, f"Comment {at}")
            elif step == "line":
                github.comment_on_line(list(github.pulls)[number % len(github.pulls)], f"Remark {at}")
            elif step == "edit":
                github.comments[number % len(github.comments)] |= {"body": f"Edit {at}", "updated_at": github.now()}
            else:
                last = len(github.calls) + number
                github.fault = lambda _, last=last: Reply(429) if len(github.calls) > last else None
                repo.run("discussions", "fetch", "--api", github.api)
        github.mend()
        fetch(repo, github)
        carried_on = stored(repo)
        repo.why("discussions", "drop")
        fetch(repo, github)

    assert carried_on == stored(repo)


def test_status_tells_what_is_here_and_drop_forgets_it(repo, github, tmp_path):
    assert "No discussions are in this clone" in repo.run("discussions", "status").out
    tell(github)
    fetch(repo, github)

    first, second = repo.run("discussions", "status").out.splitlines()

    assert first == f"3 threads from {github.url}/acme/shop, the newest changed on 2024-05-01"
    assert second.endswith("and nothing was left")
    assert [repo.run("discussions", "drop").out for _ in range(2)] == [
        "Dropped the discussions\n",
        "There were no discussions\n",
    ]
    assert repo.why("discussions", "status") == {"threads": 0}
    assert files_holding(tmp_path, REASON) == []
