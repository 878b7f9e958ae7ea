"""Wherever the deadline falls: no error, no wrong ruling, and asking again reaches the whole answer."""

import random
import types

import pytest

from gitwhy import deadline
from gitwhy.history import history, prefilter, reading
from tests.gateway import RETRY
from tests.support import Repo, ids

TICK = 1000
"""Each look at the clock takes this many seconds, so that a git call never times out but where the count says."""
CUTS = 4
LOOKS_TO_GET_FURTHER = 80
MOST_ASKS = 30


class Clock:
    def __init__(self):
        self.looks = 0

    def monotonic(self):
        self.looks += 1
        return self.looks * TICK


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(deadline, "time", types.SimpleNamespace(monotonic=clock.monotonic))
    monkeypatch.setattr(reading, "BATCH", 4)
    monkeypatch.setattr(prefilter, "BATCH", 4)
    monkeypatch.setattr(prefilter, "FEW", 1)
    monkeypatch.setattr(history, "COMMITS_AT_ONCE", 5)
    return clock


@pytest.fixture
def tangled(rich):
    """Rulings that only history, events or comments can tell: stale, renamed, cited, replaced and withdrawn."""
    rich.commit(
        {
            "docs/adr/0004-queue.md": Repo.adr("Accepted", "Use a queue", ["src/queue.py"]),
            "docs/adr/0005-old.md": Repo.adr("Accepted", "Poll the bank", ["src/pay.py"]),
            "docs/adr/0006-new.md": Repo.adr("Accepted. Supersedes ADR 5", "Let the bank call", ["src/poll.py"]),
            "docs/adr/0007-cited.md": Repo.adr("Accepted", "Sign payment tokens"),
            "src/queue.py": Repo.lines("queue"),
        }
    )
    rich.move("src/queue.py", "lib/queue.py")
    rich.commit({"src/auth.py": Repo.lines("other"), "src/pay.py": "# See ADR-7.\n" + Repo.lines("pay", 21)})
    rich.why("decision", "confirm", "3", "--no-edit")
    return rich


def rulings(answer):
    """Each record that an answer shows with its authority, and as governing where it says so."""
    found = set()
    for part in (answer, *answer.get("target_context", {}).values()):
        for lane in ("decisions", "governing_decisions", "candidates", "history", "stale_decisions"):
            found |= {(lane, row["id"], row["authority"]) for row in part.get(lane, [])}
    return found


def assert_claims_no_more_than(cut, whole):
    assert cut["incomplete"]
    assert all(part in cut["warnings"][-1] for part in cut["incomplete"])
    if cut["mode"] == whole["mode"]:
        assert rulings(cut) <= rulings(whole)
    if cut.get("answer_basis") == "decision":
        assert whole["answer_basis"] == "decision"
    if cut.get("symbol", {}).get("introduced"):
        assert cut["symbol"]["introduced"]["commit"] == whole["symbol"]["introduced"]["commit"]
    currencies = {row["id"]: row.get("currency") for row in whole.get("decisions", [])}
    assert all(row.get("currency") in ("unknown", currencies[row["id"]]) for row in cut.get("decisions", []))
    if cut["mode"] == "path" and ids(cut["decisions"]) != ids(whole["decisions"]):
        assert cut["alignment"]["score"] == "unknown"
    if cut["mode"] == "path":
        assert cut["alignment"]["score"] in ("unknown", whole["alignment"]["score"])
    if cut["mode"] == "health":
        assert all(number <= whole["counts"][state] for state, number in cut["counts"].items() if state != "unknown")
        assert all(spot in whole["ungoverned_hotspots"] for spot in cut["ungoverned_hotspots"])


def cut_everywhere(repo, clock, question):
    """The first question is cut at a random point. Those that follow each have a few looks at the clock."""
    repo.forget()
    start = clock.looks
    whole = repo.why(*question, "--timeout", 1e9)
    looks = clock.looks - start
    assert "incomplete" not in whole
    cuts = 0
    for cut in (0, *random.Random(str(question)).sample(range(1, looks), min(CUTS, looks - 1))):
        repo.forget()
        for timeout in (cut, *[LOOKS_TO_GET_FURTHER] * MOST_ASKS):
            answer = repo.why(*question, "--timeout", timeout * TICK)
            if "incomplete" not in answer:
                break
            cuts += 1
            assert_claims_no_more_than(answer, whole)
        assert answer == whole
    assert cuts > CUTS / 2


@pytest.mark.parametrize(
    "question",
    [
        ["src/auth.py"],
        ["src/pay.py:1-3"],
        ["lib/queue.py", "src/queue.py"],
        ["src/"],
        ["why signed tokens?", "--target", "src/pay.py"],
        [],
        ["0005-old"],
    ],
    ids=" ".join,
)
def test_a_cut_at_any_point_claims_nothing_wrong_and_is_made_up_for(tangled, clock, question):
    cut_everywhere(tangled, clock, question)


@pytest.mark.parametrize("question", [f"{RETRY}:backoff", "add_jitter", "HEAD~4^2"])
def test_a_symbol_a_bare_name_and_a_commit_are_cut_like_the_rest(gateway, clock, question):
    gateway.commit({Repo.JWT: Repo.adr("Accepted", "Drop add_jitter", ["src/"])})

    cut_everywhere(gateway, clock, [question])


def test_evidence_and_candidates_are_cut_like_the_rest(tangled, clock):
    rows = tangled.why("src/poll.py", "--timeout", 1e9)["candidates"]
    mined = next(row for row in rows if row["file"] is None)

    cut_everywhere(tangled, clock, [mined["id"]])
    cut_everywhere(tangled, clock, [mined["evidence_refs"][0]["id"]])


def test_a_long_history_that_is_prefiltered_is_cut_like_the_rest(repo, clock, monkeypatch):
    monkeypatch.setattr(history, "READ_WHOLE", 0)
    for number in range(9):
        repo.commit({f"{'ab'[number % 2]}.py": Repo.lines("x", 20 + number)}, f"Change a.py {number}")
    repo.move("a.py", "c.py")

    cut_everywhere(repo, clock, ["c.py"])


def test_a_withdrawn_record_is_never_shown_in_force_for_want_of_time(governed, clock):
    governed.why("decision", "deprecate", "1", "--no-edit")

    cut_everywhere(governed, clock, ["src/auth.py"])


def test_the_text_says_unknown_where_the_json_does(tangled, clock):
    tangled.forget()
    seen = set()
    for timeout in (0, *[LOOKS_TO_GET_FURTHER] * MOST_ASKS):
        result = tangled.run("lib/queue.py", "--timeout", timeout * TICK)
        seen.add(result.out.splitlines()[0])
        if "time ran out" not in result.err:
            break

    assert seen == {
        "Time ran out before the decisions on lib/queue.py were known",
        "lib/queue.py is governed by 1 decision",
    }


def test_a_question_that_runs_out_of_time_never_says_that_there_is_no_reason(tangled, clock):
    question = "why does the bank reject plain tokens?"
    tangled.forget()
    cut = []
    for timeout in (0, *[LOOKS_TO_GET_FURTHER // 4] * 4 * MOST_ASKS):
        result = tangled.run(question, "--timeout", timeout * TICK)
        if "time ran out" not in result.err:
            break
        cut.append(result.out)

    assert result.out.startswith('"The bank rejects plain tokens because of fraud."')
    assert cut[0].startswith("Time ran out before a reason was found. Ask again to get further.")
    assert not any("Nothing in this clone" in text for text in cut)


def test_the_records_answer_when_there_is_no_time_for_the_history(governed, clock):
    for number in range(40):
        governed.commit(message=f"Sign tokens {number}")
    governed.why("src/auth.py", "--timeout", 1e9)

    answers = [governed.why("why use JWT", "--timeout", looks * TICK) for looks in range(5, 100, 5)]

    assert any("commits" in each.get("incomplete", ()) and ids(each["decisions"]) == ["0001-jwt"] for each in answers)


def test_a_workspace_search_names_the_repositories_that_it_did_not_reach(governed, clock, tmp_path):
    governed.why("workspace", "add", governed.clone(tmp_path / "other").path)
    answers = [governed.why("jwt", "--repo", "all", "--timeout", timeout) for timeout in (0, 1e9)]

    assert answers[0]["incomplete"] == ["repo: rulings", "other: rulings"]
    assert sorted(row["repo"] for row in answers[-1]["decisions"]) == ["other", "repo"]
