"""`why` leads every answer about lines, a symbol, a commit or a question, and an empty one is said first."""

import json

import pytest

from tests.support import Repo

REASON = "We wait 7 seconds because the gateway bans clients that retry any sooner."
QUESTION = "why do we wait 7 seconds before we retry?"
CODE = "def backoff(attempt):\n    return sleep(max(attempt, 7))\n"
ABOUT_CODE = ["retry.py:2", "retry.py:backoff"]


@pytest.fixture
def explained(repo):
    repo.commit({"main.py": Repo.lines("main")}, "Start")
    repo.commit({"retry.py": CODE}, f"Wait before a retry\n\n{REASON}")
    return repo


@pytest.fixture
def unexplained(repo):
    repo.commit({"main.py": Repo.lines("main")}, "Start")
    repo.commit({"retry.py": CODE}, "Add retry.py")
    return repo


def said(repo, asked, *options):
    """The lines of an answer, less blank ones and the title that names the code."""
    lines = [line for line in repo.run(asked, *options).out.splitlines() if line]
    return lines[1:] if asked in ABOUT_CODE else lines


@pytest.mark.parametrize("asked", [*ABOUT_CODE, "HEAD", QUESTION])
def test_the_reason_comes_first_with_its_place_and_only_once(explained, asked):
    commit = explained.git("rev-parse", "HEAD")
    answer, lines = explained.why(asked), said(explained, asked)

    assert list(answer)[:3] == ["mode", "answer_basis", "why"]
    first = answer["why"][0]
    assert (first["text"], first["kind"], first["where"], first["commit"]) == (REASON, "commit", commit[:7], commit)
    assert lines[:2] == [f'"{REASON}"', f"  commit {commit[:7]}, 2024-01-01, Ann Author"]
    assert sum(REASON in line for line in lines) == 1


@pytest.mark.parametrize("asked", [*ABOUT_CODE, "HEAD"])
def test_code_with_no_reason_says_so_first_and_whom_to_ask(unexplained, asked):
    commit = unexplained.git("rev-parse", "--short=7", "HEAD")

    assert unexplained.why(asked)["why"] == []
    assert said(unexplained, asked)[:2] == [
        "No reason is written down in this clone.",
        f"Ask Ann Author, or read the whole change: git show {commit}",
    ]


def test_code_with_no_reason_points_at_its_pull_request(repo):
    repo.git("remote", "add", "origin", "https://github.com/example/client.git")
    repo.commit({"retry.py": CODE}, "Add retry.py (#14)")

    assert said(repo, "retry.py:2")[1].endswith("discussion of #14. To read that: git why retry.py:2 --fetch")


def test_a_question_with_no_answer_says_so_first_and_what_to_try(explained):
    first, unknown, advice = said(explained, "why not zeppelins?")

    assert first == "Nothing in this clone says why."
    assert '"zeppelins"' in unknown
    assert advice.endswith("git why FILE:LINE")


@pytest.mark.parametrize("asked", ABOUT_CODE)
def test_a_brief_starts_with_the_reason(explained, asked):
    assert explained.run(asked, "--brief").out.startswith(f'Why this code is here:\n- "{REASON}" (commit ')


def test_a_brief_starts_by_saying_that_there_is_no_reason(unexplained):
    first = unexplained.run("retry.py:2", "--brief").out.splitlines()[0]

    assert first.startswith("No reason is written down in this clone. Ask Ann Author")


def test_a_budget_sheds_the_reason_just_before_the_decisions_and_never_denies_it(explained):
    explained.commit({Repo.JWT: Repo.adr("Accepted", paths=["retry.py"])})
    size = len(json.dumps(explained.why("retry.py:2")))

    answers = {budget: explained.why("retry.py:2", "--budget", budget) for budget in range(700, size, 250)}

    assert answers[700]["omitted"][-2:] == ["why", "decisions"]
    assert any(answer["why"] and not answer["lines"]["commits"] for answer in answers.values())
    assert any(answer["decisions"] and not answer["why"] for answer in answers.values())
    assert said(explained, "retry.py:2", "--budget", 700)[0].startswith("The reason does not fit the budget.")


@pytest.mark.parametrize(
    ("status", "binds", "standing"),
    [
        ("Accepted", True, "an accepted decision"),
        ("Proposed", False, "proposed (not binding)"),
        ("Deprecated", False, "deprecated (not binding)"),
    ],
)
def test_a_records_words_are_shown_once_and_with_its_standing(unexplained, status, binds, standing):
    record = "docs/adr/0001-wait.md"
    unexplained.commit({record: Repo.adr(status, "Wait before we retry", ["retry.py"], REASON)})

    first, lines = unexplained.why(QUESTION)["why"][0], said(unexplained, QUESTION)

    assert (first["kind"], first["record"], first["binds"]) == ("record", "0001-wait", binds)
    assert lines[:2] == [f'"{REASON}"', f"  {record}:13, {standing}"]
    assert sum(REASON in line for line in lines) == 1


def test_an_uncommitted_edit_of_an_accepted_record_is_not_quoted_as_binding(unexplained):
    record = "docs/adr/0001-wait.md"
    unexplained.commit({record: Repo.adr("Accepted", "Wait before we retry", ["retry.py"], "We wait.")})
    unexplained.edit(record, "We wait.", REASON)

    assert said(unexplained, QUESTION)[1] == f"  {record}:13, an edit that nobody accepted (not binding)"
