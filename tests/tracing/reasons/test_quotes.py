import pytest
from gitwhy.tracing.reasons.quoting import QUOTE_CHARACTERS, select
from gitwhy.tracing.reasons.reason import Passage
from gitwhy.tracing.reasons.topic import topic_of
from hypothesis import given
from hypothesis import strategies as st

FLOOR = {"src/retry.py": "def backoff(delay):\n    return max(delay, 7)\n"}
LINE = Passage("src/retry.py", 2, 2)
WHY = "The gateway bans clients that retry within 7 s."
BULLETS = [
    "Expire cookies at midnight. Closes #1",
    "Read proxies from the environment because users expect it. Closes #2",
    "Keep the backoff delay above the ban window. Closes #3",
    "Fold the case of host names. Closes #4",
    "Address review feedback on the delay",
    "Speed up the decoding of chunks",
]


@pytest.mark.parametrize("form", ["* {}\n\n", "- {}\n"])
def test_of_a_list_the_item_about_the_lines_is_quoted_and_its_issue_leads(repo, ask, form):
    commit = repo.commit(FLOOR, "v4.0.6 (#9)\n\n" + "".join(map(form.format, BULLETS)))

    reason = ask.reason(commit, LINE)

    assert [quote.text for quote in reason.quotes] == ["Keep the backoff delay above the ban window."]
    assert [each.id for each in reason.references[:2]] == ["#3", "#9"]


def test_a_squash_about_other_things_is_not_quoted(repo, ask):
    commit = repo.commit({"src/tls.py": "CIPHER = 1\n"}, "v4.0.6 (#9)\n\n" + "".join(map("* {}\n\n".format, BULLETS)))

    reason = ask.reason(commit, Passage("src/tls.py", 1, 1))

    assert (reason.quotes, reason.is_stated, reason.references[0].id) == ([], False, "#9")


@pytest.mark.parametrize(
    "noise",
    [
        "Before we can merge this PR, please make sure that all the following items have been checked off.",
        "## Checklist\n\nThe delay was tested, because the rules say so.\n\n- [x] I added tests",
        "<!-- Explain why, so that we can review it. -->\n\nThanks to Bob for finding this problem.",
        "Signed-off-by: Ann <ann@example.com>\nCo-Authored By: Bob B. Builder <bob@example.com>",
        "--HG--\nextra : convert_revision : some long word here",
    ],
)
def test_a_forms_text_and_trailers_are_never_quoted(repo, ask, noise):
    commit = repo.commit(FLOOR, f"Floor the delay\n\n{WHY}\n\n{noise}")

    assert ask.quotes(commit, LINE) == [WHY]


def test_a_sentence_that_runs_on_from_the_subject_is_quoted_whole(repo, ask):
    commit = repo.commit(FLOOR, "Never retry sooner than seven seconds after a failure, because\nthe gateway bans us.")

    assert ask.quotes(commit) == ["Never retry sooner than seven seconds after a failure, because the gateway bans us."]


def test_a_subject_is_the_quote_only_if_it_gives_a_reason(repo, ask):
    silent = repo.commit(FLOOR, "Change the delay (#812)")
    telling = repo.commit({"src/a.py": "x = 1\n"}, "Wait longer to avoid a ban")

    assert ask.reason(silent) == ([], False, [], [("#812", None)])
    assert ask.quotes(telling) == ["Wait longer to avoid a ban"]


def test_what_a_sweeping_commit_says_of_itself_is_no_reason_for_one_line(repo, ask):
    files = {f"src/part{number}.py": f"x = {number}\n" for number in range(30)}
    commit = repo.commit({**files, **FLOOR}, "Rewrite it all\n\nThe old design was too slow, so we start afresh.")

    assert ask.reason(commit).is_stated
    assert not ask.reason(commit, LINE).is_stated


def test_a_cached_reason_equals_a_fresh_one(repo, ask):
    files = {**FLOOR, "NEWS": "- Fixed bans.\n", "tests/test_a.py": "def test_floor():\n    pass\n"}
    commit, _ = ask.merge("Merge pull request #8 from ann/floor\n\nFloor it", (files, f"Floor the delay\n\n{WHY}"))
    ask.reason(commit, LINE)
    assert ask.reason(commit, LINE) == ask.reason(commit, LINE, cached=False)
    repo.commit({"other.py": ""})

    reason = ask.reason(commit, LINE)

    assert reason == ask.reason(commit, LINE, cached=False)
    assert [each.kind for each in reason.came_with] == ["merge", "changelog", "test"]


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_clone_that_lacks_history_or_blobs_still_gives_the_message(repo, ask, asker, tmp_path, option):
    repo.commit({"NEWS": "- Added a jar.\n", "tests/test_a.py": "def test_jar():\n    pass\n"})
    commit = repo.commit({**FLOOR, "NEWS": "- Fixed bans.\n"}, f"Floor the delay (#8)\n\n{WHY}")
    repo.git("config", "uploadpack.allowFilter", "true")

    reason = asker(repo.clone(tmp_path / "clone", "--no-checkout", option)).reason(commit, LINE)

    assert ([quote.text for quote in reason.quotes], reason.came_with) == ([WHY], [])


def test_sha_256_ids_work(repo, asker, tmp_path):
    repo = repo.create(tmp_path / "new", "--object-format=sha256")
    repo.commit({"a.py": ""})
    commit, _ = asker(repo).merge("Merge pull request #8 from a/b\n\nFloor", ({"NEWS": "- Fixed bans.\n"}, "Floor"))

    assert [each.line for each in asker(repo).reason(commit).came_with] == ["#8: Floor", "Fixed bans."]


@pytest.mark.parametrize("passage", [Passage("src/retry.py", 90, 99), Passage("gone.py", 0, 0), Passage("NEWS"), None])
def test_binary_files_and_lines_that_are_not_there_leave_the_message(repo, ask, passage):
    binary = bytes(range(256)) * 4
    commit = repo.commit({**FLOOR, "NEWS": binary, "tests/test_a.py": binary}, f"Floor the delay\n\n{WHY}")

    assert ask.quotes(commit, passage) == [WHY]


PIECES = [
    "because it hangs",
    "the delay is long",
    "This is slow",
    ". ",
    "\n",
    "\n\n",
    "\n\n* ",
    "\n- ",
    "\n## Why\n",
    ":",
]


@given(st.lists(st.sampled_from(PIECES), max_size=80).map(" ".join))
def test_a_quote_is_short_and_made_only_of_the_messages_own_words(body):
    said = select("Change", body, topic_of(("delay", 1.0)))

    if said:
        assert len(said.text) <= QUOTE_CHARACTERS
        words = iter(body.split())
        assert all(any(word.rstrip("…") in each for each in words) for word in said.text.replace("[…]", "").split())


def test_a_nested_item_is_prose_and_not_code(repo, ask):
    commit = repo.commit(FLOOR, f"Wait longer\n\n* Floor it\n    * {WHY}\n* Log each attempt")

    assert WHY in ask.quotes(commit)[0]


def test_what_two_squashed_commits_both_say_is_quoted_once(repo, ask):
    again = WHY.replace("bans", "banned")
    commit = repo.commit(FLOOR, f"Merge commit from fork\n\n* Test\n\n{WHY}\n\n* Mend\n\n{again}")

    assert ask.quotes(commit, LINE) == [WHY]
