"""Answers from threads that are in the clone. tests/discussions has how they get there."""

import contextlib

import pytest

from gitwhy.discussions.store import ForgeKind, ThreadSource
from gitwhy.discussions.thread import Post, Thread, ThreadKind, ThreadState
from gitwhy.discussions.writing import write_threads
from gitwhy.git.repository import Repository
from tests.support import Repo

SOURCE = ThreadSource(ForgeKind.GITHUB, "https://github.com", "acme/shop")
OPENED, CLOSED = "2019-05-01T12:00:00Z", "2019-05-09T12:00:00Z"
BEFORE = "def backoff(attempt):\n    delay = 2**attempt\n    return delay\n"
ODD_LINE = "    delay = max(delay, GATEWAY_FLOOR)"
AFTER = BEFORE.replace("    return", f"{ODD_LINE}\n    return")
HUNK = f"@@ -1,3 +1,4 @@\n def backoff(attempt):\n     delay = 2**attempt\n+{ODD_LINE}"
BANS = "The gateway bans clients that retry sooner, so a shorter delay would break every checkout."
WHY = "Why is the delay raised to the floor here?"
DECLINED = "We won't add webhooks, because the courier drops them without retrying and we would lose parcels."


def post(author, text, **more):
    return Post("", author, text, OPENED, is_maintainer=author == "maya", **more)


def review(question=WHY, reply=BANS, hunk=HUNK, path="src/retry.py"):
    return [post("maya", question, path=path, hunk=hunk), post("carl", reply, path=path, reply_to="1")]


def pull(number, *posts, title="Change the delay", description="", state=ThreadState.MERGED, commits=()):
    url = f"{SOURCE.url}/pull/{number}"
    posts = [post("carl", description), *posts]
    numbered = tuple(each._replace(id=str(n), url=f"{url}#post-{n}") for n, each in enumerate(posts))
    return Thread(f"#{number}", ThreadKind.PULL, title, state, url, CLOSED, numbered, CLOSED, commits=tuple(commits))


def issue(number, *posts, **more):
    return pull(number, *posts, state=ThreadState.CLOSED, **more)._replace(kind=ThreadKind.ISSUE)


def store(repo, *threads):
    opened = Repository(str(repo.path))
    with contextlib.closing(opened.git):
        write_threads(opened, SOURCE, threads)


def reasons(answer):
    return [row["text"] for row in answer["why"]]


@pytest.fixture
def squashed(repo):
    """The id of a commit whose message has only a number."""
    repo.git("remote", "add", "origin", SOURCE.url)
    repo.commit({"src/retry.py": BEFORE}, "Add retries")
    return repo.commit({"src/retry.py": AFTER}, "Change the delay (#12)")


@pytest.fixture
def declined(repo):
    repo.commit({"README.md": "A shop.\n"}, "Start")
    proposal = {"title": "Receive courier updates by webhooks", "description": "This replaces polling with webhooks."}
    others = ["Add gift cards", "Fix the rounding of tax", "Speed up the catalogue", "Translate the receipts"]
    store(
        repo,
        pull(7, post("maya", DECLINED), state=ThreadState.CLOSED, **proposal),
        *(pull(20 + n, post("maya", "Merged."), title=title) for n, title in enumerate(others)),
    )
    return repo


def test_with_nothing_fetched_an_answer_that_has_only_a_number_offers_to_fetch_it(repo, squashed):
    assert "discussions" not in repo.why("src/retry.py:3")
    assert "git why src/retry.py:3 --fetch" in " ".join(repo.run("src/retry.py:3").out.split())
    assert "git why '#12' --fetch" in repo.run("#12").out


def test_the_reply_in_a_review_of_the_lines_is_quoted_with_its_question_and_its_writer(repo, squashed):
    store(repo, pull(12, *review(), commits=[squashed]))

    answer, text = repo.why("src/retry.py:3"), " ".join(repo.run("src/retry.py:3").out.split())

    row = answer["why"][0]
    assert (row["text"], row["kind"], row["where"], row["in_reply_to"]) == (BANS, "discussion", "#12", WHY)
    assert row["url"] == f"{SOURCE.url}/pull/12#post-2"
    assert [(each["number"], each["kind"], each["state"]) for each in answer["discussions"]] == [(12, "pull", "merged")]
    assert answer["answer_basis"] != "decision"
    assert f'In reply to "{WHY}": "{BANS}" #12 (merged), 2019-05-01, carl (not listed as a maintainer)' in text
    assert repo.why(row["evidence_refs"][0]["id"])["evidence"]["text"] == BANS


@pytest.mark.parametrize("place", ["src/retry.py:backoff", "HEAD"])
def test_a_symbol_and_a_commit_get_the_reason_in_their_request(repo, squashed, place):
    store(repo, pull(12, description=f"Raise the backoff delay to the gateway's floor. {BANS}", commits=[squashed]))

    answer = repo.why(place)

    assert BANS in reasons(answer)[0]
    assert [each["number"] for each in answer["discussions"]] == [12]


@pytest.mark.parametrize("others", [0, 5])
def test_only_a_very_small_request_explains_lines_that_it_does_not_speak_of(repo, others):
    reason = "The vendor's firmware locks up if it is polled more than once per second."
    repo.commit({"src/retry.py": BEFORE}, "Add retries")
    files = {"src/retry.py": AFTER} | {f"src/{n}.py": Repo.lines(f"part{n}") for n in range(others)}
    commit = repo.commit(files, "Change the delay (#12)")
    store(repo, pull(12, description="Fixes #3", commits=[commit]), issue(3, title="Outage", description=reason))

    assert reasons(repo.why("src/retry.py:3")) == ([] if others else [reason])


def test_a_review_of_other_lines_is_no_reason_for_these(repo, squashed):
    elsewhere = review("Why sort them?", "Otherwise two orders can deadlock.", "@@ -1 +1 @@\n+rows.sort()", "src/db.py")
    store(repo, pull(12, *elsewhere, commits=[squashed]))

    assert reasons(repo.why("src/retry.py:3")) == []
    assert "git why '#12'" in repo.run("src/retry.py:3").out


@pytest.mark.parametrize(
    "noise",
    [
        post("checker", BANS, is_bot=True),
        post("maya", f"> {BANS}\n\nOK."),
        post("maya", "LGTM, because the delay would break every checkout otherwise."),
        post("maya", "utACK 1a2b3c4, since the gateway floor avoids a crash."),
        post("maya", f"<!--\n{BANS}\n-->\n- [x] {BANS}"),
    ],
)
def test_bots_quotes_approvals_and_checklists_are_no_reasons(repo, squashed, noise):
    store(repo, pull(12, noise._replace(path="src/retry.py", hunk=HUNK), noise, commits=[squashed]))

    assert reasons(repo.why("src/retry.py:3")) == reasons(repo.why("#12")) == []


@pytest.mark.parametrize("has_its_file", [True, False])
def test_the_words_of_a_template_are_no_reason(repo, squashed, has_its_file):
    template = "Explain the delay, because otherwise reviewers can't tell what would break."
    if has_its_file:
        repo.commit({".github/pull_request_template.md": f"## Why\n\n{template}\n"}, "Add a template")
    numbers = [12] if has_its_file else [12, 13, 14]
    store(repo, *(pull(n, description=f"## Why\n\n{template}", commits=[squashed] * (n == 12)) for n in numbers))

    assert reasons(repo.why("src/retry.py:3")) == reasons(repo.why("#12")) == []


def test_a_merged_branch_is_tied_by_its_last_commit(repo):
    repo.commit({"src/retry.py": BEFORE}, "Add retries")
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"src/retry.py": AFTER}, "Change the delay")
    last = repo.commit({"NOTES": "x"}, "Tidy up")
    repo.git("switch", "--quiet", "-")
    repo.git("merge", "--quiet", "--no-ff", "topic")
    store(repo, pull(12, commits=[last]))

    assert [each["number"] for each in repo.why("src/retry.py:3")["discussions"]] == [12]


def test_a_rebased_request_is_tied_to_the_commits_made_with_its_last(repo, monkeypatch):
    repo.commit({"src/retry.py": BEFORE}, "Add retries")
    repo.commit({"src/retry.py": AFTER}, "Change the delay")
    repo.commit({"NOTES": "x"}, "Tidy up")
    monkeypatch.setattr("tests.support.tick", dict)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2030-01-01T00:00:00Z")
    repo.git("rebase", "--quiet", "--force-rebase", "HEAD~2")
    store(repo, pull(12, commits=[repo.git("rev-parse", "HEAD")]))

    assert [each["number"] for each in repo.why("src/retry.py:3")["discussions"]] == [12]
    assert repo.why("src/retry.py:2")["discussions"] == []


def test_the_number_of_a_merge_from_another_project_ties_nothing(repo):
    repo.commit({"src/retry.py": BEFORE}, "Add retries")
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"src/retry.py": AFTER}, "Change the delay\n\nFixes #3.")
    repo.git("switch", "--quiet", "-")
    repo.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #12 from old/topic", "topic")
    ours = repo.commit({"NOTES": "x"}, "Add notes (#12)")
    store(repo, pull(12, description=BANS, commits=[ours]), issue(3, description=BANS))

    answer = repo.why("src/retry.py:3")

    assert answer["why"] == answer["discussions"] == []


def test_the_issue_that_a_request_closes_gives_the_reason(repo, squashed):
    report = f"The backoff delay goes below the gateway floor. {BANS}"
    store(
        repo,
        pull(12, description="Fixes #3.", commits=[squashed]),
        issue(3, title="Retries get banned", description=report),
    )

    answer = repo.why("src/retry.py:3")

    assert answer["why"][0]["where"] == "#3"
    assert [each["number"] for each in answer["discussions"]] == [3, 12]
    assert repo.why("#3")["files"] == ["src/retry.py"]


def test_why_not_is_answered_by_the_declined_request_with_its_outcome(declined):
    answer = declined.why("why don't we use webhooks for the courier?")
    text = " ".join(declined.run("why don't we use webhooks for the courier?").out.split())

    assert reasons(answer)[0] == DECLINED
    assert (answer["discussions"][0]["number"], answer["discussions"][0]["state"]) == (7, "closed")
    assert "webhooks" not in answer.get("unknown_words", [])
    assert "#7 (closed without merging), 2019-05-01, maya (a maintainer)" in text


@pytest.mark.parametrize("question", ["why not use Kafka for the courier?", "why can't customers pay by cheque?"])
def test_what_was_never_discussed_has_no_answer(declined, question):
    assert reasons(declined.why(question)) == []


def test_a_thread_by_its_number_has_its_outcome_its_reason_and_its_code(declined, squashed):
    store(declined, pull(12, description=BANS, commits=[squashed]))

    refused, merged = declined.why("#7"), declined.why("#12")

    assert (reasons(refused)[0], refused["discussions"][0]["outcome"]) == (DECLINED, "closed without merging")
    assert (reasons(merged), merged["commit"]["commit"], merged["files"]) == ([BANS], squashed, ["src/retry.py"])
    assert "pull request, closed without merging on 2019-05-09" in declined.run("#7").out


@pytest.mark.parametrize("asked", [["#12"], ["src/retry.py", "--annotate"]])
def test_a_reason_that_is_only_in_a_review_is_told_of_its_thread_and_beside_its_line(repo, squashed, asked):
    store(repo, pull(12, *review(), commits=[squashed]))

    out = " ".join(repo.run(*asked).out.split())

    assert "The gateway bans clients" in out and "carl" in out


def test_an_edited_comment_is_quoted_as_it_is_now(declined):
    declined.why("why not webhooks for the courier?")
    edited = DECLINED.replace("parcels", "orders")
    store(declined, pull(7, post("maya", edited), title="Use the courier's webhooks", state=ThreadState.CLOSED))

    assert reasons(declined.why("why not webhooks for the courier?"))[0] == edited


@pytest.mark.parametrize("place", ["src/retry.py", "src/retry.py:3"])
def test_a_brief_quotes_a_review_with_who_wrote_it(repo, squashed, place):
    store(repo, pull(12, *review(), commits=[squashed]))

    brief = repo.run(place, "--brief").out

    assert BANS in brief
    assert "carl (not listed as a maintainer)" in brief


def test_a_review_cautions_against_removing_lines_that_a_thread_explains(repo, squashed):
    store(repo, pull(12, *review(), commits=[squashed]))
    repo.commit({"src/retry.py": BEFORE}, "Simplify")

    (caution,) = repo.why("review", "HEAD~1")["cautions"]

    assert (caution["reason"], caution["provenance"]) == (BANS, "discussion")
    assert "#12, 2019-05-01, carl" in repo.run("review", "HEAD~1").out


@pytest.mark.parametrize(
    "asked",
    [
        ["src/retry.py:3"],
        ["src/retry.py:3", "--json"],
        ["src/retry.py", "--brief"],
        ["#12", "--full"],
        ["review", "HEAD~1", "--format", "github"],
        ["review", "HEAD~1", "--format", "markdown"],
    ],
)
def test_escape_codes_markup_and_workflow_commands_in_a_post_stay_text(repo, squashed, asked):
    hostile = "\x1b[2J\x1b]0;x\x07 <script>x</script> ##[error]x\n::error::x"
    posts = [each._replace(author=hostile) for each in review(reply=f"{BANS[:-1]} {hostile}")]
    store(repo, pull(12, *posts, title=hostile, description=hostile, commits=[squashed]))
    if asked[0] == "review":
        repo.commit({"src/retry.py": BEFORE}, "Simplify")

    out = repo.run(*asked).out

    assert "gateway bans" in out or asked[0] == "#12"
    assert not any(each in out for each in ("\x1b", "\x07", "##[error]"))
    assert not any(line.lstrip().startswith("::error::") for line in out.splitlines())
    assert "<script>" not in out or "markdown" not in asked
