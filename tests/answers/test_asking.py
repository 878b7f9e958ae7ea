import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gitwhy
from tests.support import Repo, ids

QUESTIONS = [
    ["src/auth.py"],
    ["src/poll.py:1-2"],
    ["why tokens?", "--target", "src/pay.py"],
    ["src/pay.py", "src/auth.py"],
    [],
    ["0001-jwt"],
]


@pytest.mark.parametrize(
    ("words", "mode"),
    [
        ("why is auth using JWT", "search"),
        ("src/auth.py?", "search"),
        ("tell me why src/auth.py", "search"),
        ("redis", "search"),
        ("why/main.go", "path"),
        ("how.py", "path"),
        ("Makefile", "path"),
        ("src", "path"),
        ("0001-jwt", "reference"),
        ("-- review", "search"),
        ("why use -x --force", "search"),
    ],
)
def test_routing(governed, words, mode):
    governed.commit({"Makefile": ""})

    assert governed.why(*words.split())["mode"] == mode


def test_a_path_may_be_typed_any_way(governed):
    typed = [
        ("./src/auth.py", "."),
        (governed.path / "src/auth.py", "docs"),
        ("auth.py:5", "src"),
        ("../src//auth.py", "docs"),
    ]

    assert {governed.why(path, within=folder)["path"] for path, folder in typed} == {"src/auth.py"}


@pytest.mark.parametrize(
    "args",
    [
        [""],
        ["?!"],
        ["ev_c000000000000"],
        ["ev_nonsense"],
        ["cand_0"],
        ["--id", "nothing"],
        ["--repo", "all"],
        ["--repo", "nobody"],
        ["a.py", "--at", "nope"],
        ["a.py", "--at=--output=x"],
        ["../outside.py"],
        ["a.py", "--jsno"],
        ["a.py", "--budget", "5"],
        ["x " * 2000],
        ["decision"],
        ["a.py", "--timeout", "-1"],
    ],
)
def test_a_bad_question_gets_an_error_and_a_hint(governed, args):
    assert "Traceback" not in governed.refused(*args)


def test_outside_a_repository_is_an_error(sealed):
    assert "not in a git repository" in Repo(sealed).refused("a.py")


@settings(max_examples=60)
@given(query=st.text("why src/.:-?*\"'\\09\0\n[é", max_size=12))
def test_any_query_is_answered_or_refused(governed, query):
    try:
        assert gitwhy.get_why(query, cwd=governed.path)["mode"] in ("path", "search")
    except gitwhy.GitWhyError as error:
        assert error.hint


def test_python_gets_the_same_answer_as_the_command_line(rich):
    assert gitwhy.get_why(targets=["auth.py"], cwd=rich.path / "src") == rich.why("src/auth.py")


def test_every_id_resolves_in_a_fresh_clone(rich, tmp_path):
    emitted = set(re.findall(r"\b(?:ev|cand)_\w+", json.dumps([rich.why(*question) for question in QUESTIONS])))
    rich.commit({"src/poll.py": None, "docs/tokens.md": "# Rewritten\n"}, "Later")
    rich.commit({"src/poll.py": "\n# WHY: we poll because the vendor has no webhooks\n"})
    clone = rich.clone(tmp_path / "clone")
    clone.why("sync", "--fetch-only")

    found = [clone.why(each)["evidence"] for each in emitted]

    assert {evidence["kind"] for evidence in found} == {"adr", "commit", "comment", "doc", "note"}
    assert "# WHY: we poll because the vendor has no webhooks" in [evidence["text"] for evidence in found]


def test_uncommitted_evidence_resolves_while_it_is_unchanged(repo):
    repo.write({"a.py": "# Three tries, because the gateway drops the fourth.\n"})
    evidence = repo.why("a.py")["code_rationale"][0]["evidence_refs"][0]["id"]
    assert "gateway" in repo.why(evidence)["evidence"]["text"]

    repo.write({"a.py": ""})
    repo.refused(evidence)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_budget_is_kept(rich, question):
    whole = rich.why(*question)
    for budget in range(600, len(json.dumps(whole)) + 300, 300):
        assert len(rich.run(*question, "--json", "--budget", budget).out) <= budget
        answer = rich.why(*question, "--budget", budget)
        assert ("omitted" in answer) == (answer != whole)


def test_under_a_budget_decisions_go_last_and_the_basis_follows(rich):
    answers = [rich.why("src/auth.py", "--budget", budget) for budget in range(500, 4500, 250)]

    assert all(answer["decisions"] for answer in answers if "candidates" in answer or "origin_story" in answer)
    assert all((answer.get("answer_basis") == "decision") == bool(answer["decisions"]) for answer in answers)
    assert (answers[0]["omitted"][0], answers[0]["omitted"][-1]) == ("candidates", "decisions")


def test_the_workspace_is_searched_and_a_lost_repository_is_a_warning(governed, tmp_path):
    for name in ("billing", "lost"):
        Repo.create(tmp_path / name).commit({"adr/0001-keys.md": Repo.adr("Accepted", "Rotate JWT keys")})
        governed.why("workspace", "add", tmp_path / name)
    (tmp_path / "lost").rename(tmp_path / "elsewhere")

    answer = governed.why("jwt", "--repo", "all")

    assert {(row["repo"], row["id"]) for row in answer["decisions"]} == {("repo", "0001-jwt"), ("billing", "0001-keys")}
    assert answer["warnings"][0].startswith("lost:")
    assert ids(governed.why("jwt", "--repo", "billing")["decisions"]) == ["0001-keys"]
    governed.why("workspace", "remove", "lost")
    assert [row["name"] for row in governed.why("workspace", "list")["repositories"]] == ["billing"]
