import pytest

from tests.reasons.asking import FLOOR, LINE, WHY, came_with, merge, row_of, texts, told
from tests.support import ids

TWEAK = (FLOOR, "Tweak")
TITLE = "Floor the retry delay"


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (f"Merge pull request #812 from ann/floor\n\n{TITLE}", f"#812: {TITLE}"),
        (f"Merge pull request #812 from ann/master\n\n{TITLE}\n\n{WHY}", f"#812: {TITLE}"),
        (f"{TITLE} (#812)\n\n{WHY}", f"#812: {TITLE}"),
        (f"Merge branch 'floor' into 'main'\n\n{TITLE}\n\n{WHY}\n\nSee merge request acme/net!34", f"!34: {TITLE}"),
        (f"Merged in floor (pull request #9)\n\n{TITLE}\n\nApproved-by: Bob", f"#9: {TITLE}"),
        (f"Merge pull request #9 in NET/client from floor to master\n\n{TITLE}", f"#9: {TITLE}"),
        (f"Auto merge of #77 - ann:floor, r=bob\n\n{TITLE}\n\n{WHY}\n\nr? @bob", f"#77: {TITLE}"),
        (f"Merge #77\n\n77: {TITLE} r=bob a=ann\n\n{WHY}\n\nCo-authored-by: Ann <a@example.com>", f"#77: {TITLE}"),
        (f"Merged PR 5: {TITLE}", f"#5: {TITLE}"),
        (f"Merge pull request '{TITLE}' (#6) from floor into main", f"#6: {TITLE}"),
        (f"Merge branch 'aa/floor'\n\n{WHY}\n\n* aa/floor:\n  Tweak\n  Another subject that is long", WHY),
    ],
)
def test_a_merge_comes_with_its_number_and_title_and_its_description_is_the_reason(retry, message, text):
    *_, merged = merge(retry, message, TWEAK)

    answer = retry.why(LINE)

    assert [(row["text"], row["commit"]) for row in answer["lines"]["commits"][0]["came_with"]] == [(text, merged)]
    assert (WHY in texts(answer["why"])) == (WHY in message)


def test_a_description_is_the_quote_where_the_commit_says_nothing(retry):
    commit, _ = merge(retry, f"Merge pull request #812 from ann/floor\n\n{TITLE}\n\nFixes #800\n\n{WHY}", TWEAK)

    row = row_of(retry, commit)

    assert (row["quotes"][0]["kind"], row["quotes"][0]["text"], row["states_reason"]) == ("merge", WHY, True)
    assert (row["reason"], ids(row["references"])) == ("", ["#800", "#812"])


@pytest.mark.parametrize("subject", ["Prepare a floor", "Prepare a max of the delay"])
def test_another_commit_of_a_small_merge_may_give_the_reason(retry, subject):
    first = ({"src/retry.py": "def backoff(delay):\n    return delay\n\n\nTRIES = 3\n"}, f"{subject}\n\n{WHY}")
    sibling, *_ = merge(retry, "Merge branch 'floor'", first, TWEAK)

    quote = row_of(retry, LINE)["quotes"][0]

    assert (quote["kind"], quote["text"], quote["commit"]) == ("merge", WHY, sibling)


def test_a_release_merge_is_no_reason_for_one_of_its_commits(retry):
    others = [({"src/other.py": f"x = {number}\n"}, "Work") for number in range(20)]
    message = "Merge pull request #900 from acme/develop\n\nRelease 2.0\n\nWe ship today because the delay hurt users."
    merge(retry, message, TWEAK, *others, branch="develop")

    assert (told(retry, LINE), came_with(retry, "merge", LINE)) == ([], [])


@pytest.mark.parametrize("message", ["Merge branch 'main' into topic", "Sync with main", "Merge in latest origin/main"])
def test_a_merge_of_main_into_a_branch_is_not_how_a_commit_arrived(retry, message):
    retry.git("branch", "topic")
    direct = retry.commit(*TWEAK)
    retry.git("switch", "--quiet", "topic")
    retry.commit({"other.py": "x = 1\n"})
    retry.git("merge", "--quiet", "--message", message, "main")

    assert came_with(retry, "merge", direct) == []

    retry.git("switch", "--quiet", "main")
    retry.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #2 from ann/topic\n\nOther work", "topic")

    assert came_with(retry, "merge", direct) == []


def test_of_nested_merges_the_commits_own_pull_request_counts(retry):
    retry.git("switch", "--quiet", "--create", "develop")
    commit, _ = merge(retry, f"Merge pull request #812 from ann/floor\n\n{TITLE}", TWEAK)
    retry.git("switch", "--quiet", "main")
    retry.git(
        "merge", "--quiet", "--no-ff", "--message", "Merge pull request #900 from acme/develop\n\nShip", "develop"
    )

    assert texts(came_with(retry, "merge", commit)) == [f"#812: {TITLE}"]
