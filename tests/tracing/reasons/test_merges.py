import random

import pytest

from gitwhy.history.main_line import merges_of

FLOOR = ({"src/retry.py": "def backoff(delay):\n    return max(delay, 7)\n"}, "Tweak")
TITLE = "Floor the retry delay"
WHY = "The gateway bans clients that retry within 7 s."
BOTH = f"{TITLE} […] {WHY}"


@pytest.mark.parametrize(
    ("message", "label", "text"),
    [
        (f"Merge pull request #812 from ann/floor\n\n{TITLE}", "#812", TITLE),
        (f"Merge pull request #812 from ann/master\n\n{TITLE}\n\n{WHY}", "#812", BOTH),
        (f"{TITLE} (#812)\n\n{WHY}", "#812", BOTH),
        (f"Merge branch 'floor' into 'main'\n\n{TITLE}\n\n{WHY}\n\nSee merge request acme/net!34", "!34", BOTH),
        (f"Merged in floor (pull request #9)\n\n{TITLE}\n\nApproved-by: Bob", "#9", TITLE),
        (f"Merge pull request #9 in NET/client from floor to master\n\n{TITLE}", "#9", TITLE),
        (f"Auto merge of #77 - ann:floor, r=bob\n\n{TITLE}\n\n{WHY}\n\nr? @bob", "#77", BOTH),
        (f"Merge #77\n\n77: {TITLE} r=bob a=ann\n\n{WHY}\n\nCo-authored-by: Ann <a@example.com>", "#77", BOTH),
        (f"Merged PR 5: {TITLE}", "#5", TITLE),
        (f"Merge pull request '{TITLE}' (#6) from floor into main", "#6", TITLE),
        (f"Merge branch 'aa/floor'\n\n{WHY}\n\n* aa/floor:\n  Tweak\n  Another subject that is long", "", WHY),
    ],
)
def test_a_merge_gives_its_number_title_and_description(ask, message, label, text):
    commit, merge = ask.merge(message, FLOOR)

    found = ask.came_with("merge", commit)

    assert (found.label, found.text, found.commit) == (label, text, merge)


def test_a_description_is_the_quote_where_the_commit_says_nothing(ask):
    commit, _ = ask.merge(f"Merge pull request #812 from ann/floor\n\n{TITLE}\n\nFixes #800\n\n{WHY}", FLOOR)

    reason = ask.reason(commit)

    assert [(quote.kind, quote.text) for quote in reason.quotes] == [("merge", BOTH)]
    assert [each.id for each in reason.references] == ["#800", "#812"]
    assert reason.came_with == reason.quotes


@pytest.mark.parametrize("message", ["Merge branch 'main' into topic", "Sync with main", "Merge in latest origin/main"])
def test_a_merge_of_main_into_a_branch_is_not_how_a_commit_arrived(repo, ask, message):
    repo.git("branch", "topic")
    direct = repo.commit(*FLOOR)
    repo.git("switch", "--quiet", "topic")
    repo.commit({"other.py": "x = 1\n"})
    repo.git("merge", "--quiet", "--message", message, "main")

    assert ask.came_with("merge", direct) is None

    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #2 from ann/topic\n\nOther work", "topic")

    assert ask.came_with("merge", direct) is None


def test_of_nested_merges_the_commits_own_pull_request_counts(repo, ask):
    repo.git("switch", "--quiet", "--create", "develop")
    commit, _ = ask.merge(f"Merge pull request #812 from ann/floor\n\n{TITLE}", FLOOR)
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #900 from acme/develop\n\nShip", "develop")

    assert ask.came_with("merge", commit).label == "#812"


@pytest.mark.parametrize("seed", range(4))
def test_the_outermost_merge_is_the_first_on_the_main_line_to_hold_the_commit(repo, opened, seed):
    chance, parents, stream = random.Random(seed), {1: []}, ""
    for mark in range(2, 81):
        parents[mark] = chance.sample(range(max(1, mark - 6), mark), min(mark - 1, chance.choice([1, 2, 2, 3])))
    for mark, above in parents.items():
        links = "".join(f"{'merge' if index else 'from'} :{parent}\n" for index, parent in enumerate(above))
        stream += (
            f"commit refs/heads/main\nmark :{mark}\ncommitter A <a@b> {mark} +0000\ndata <<.\n{mark}\n.\n{links}\n"
        )
    repo.git("fast-import", "--quiet", "--force", stdin=stream.encode())
    oids = {int(line.split()[1]): line.split()[0] for line in repo.git("log", "--format=%H %s").split("\n")}
    reach = {}
    for mark, above in parents.items():
        reach[mark] = {mark}.union(*(reach[parent] for parent in above))
    line = sorted(map(int, repo.git("log", "--first-parent", "--format=%s").split()))

    with opened(repo) as history:
        for mark in oids:
            first = next(each for each in line if mark in reach[each])
            expected = [] if first == mark else [history.number(oids[first])]
            assert merges_of(history, history.number(oids[mark]))[-1:] == expected
