"""Checks in a review, in the working tree, and in a file's answer."""

import json

import pytest

from tests.support import Repo

JWT = Repo.JWT


def found(answer, lane="violations"):
    return [(row["file"], row["line"]) for row in answer[lane]]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"src/b.py": "x = 1\neval(x)\n"}, [("src/b.py", 2)]),
        ({"src/b.py": "x = 1\r\neval(x)\r\n".encode("utf-16")}, [("src/b.py", 2)]),
        ({"src/b.py": '"""Never eval(x)."""\n# eval(x)\nx = 1  # not eval(x)\n'}, []),
        ({"src/b.py": 'x = "#"; eval(x)\n'}, [("src/b.py", 1)]),
        (
            {"src/b.sh": "# eval(x)\neval(x)\n", "src/b.odd": "; eval(x)\neval(x)\n"},
            [("src/b.odd", 2), ("src/b.sh", 2)],
        ),
        ({"lib/b.py": "eval(x)\n", "src/b.png": b"\0\0\0\xffeval(x)"}, []),
        ({"src/old.py": "import y\nif y:\n    x = 1\n    eval(x)  # noted\n"}, []),
        ({"src/old.py": "eval(x)\ny = 2\nx = 1\neval(x)\n"}, [("src/old.py", 1)]),
        ({"src/old.py": None, "src/moved.py": "x = 1\neval(x)\n"}, []),
        ({"src/views/new.py": "show()\n"}, [("src/views/new.py", 1)]),
        ({"src/views/v.py": "show()\n"}, [("src/views/v.py", 1)]),
        ({"src/views/v.py": "# authorize()\nshow()\n"}, [("src/views/v.py", 1)]),
        ({"src/views/v.py": None, "src/views/w.py": "authorize(1)\n"}, []),
        ({"src/a.py": None, "src/views/a.py": Repo.lines("a")}, [("src/views/a.py", 1)]),
        ({"src/b.py": 'run(\n    """\n    eval(x)\n    """,\n)\n'}, [("src/b.py", 3)]),
        ({"src/b.py": 'a = {\n    "q":\n    """eval(x)""",\n}\n'}, [("src/b.py", 3)]),
        ({"src/b.bzl": 'run(\n    """eval(x)""",\n)\n'}, [("src/b.bzl", 2)]),
        ({"src/b.py": 'def f():\n    """Never eval(x)."""\n'}, []),
        ({"src/run": b"#!/bin/sh\neval(x)\nexit\n\0\0\0\xff"}, [("src/run", 2)]),
        ({"src/b.php": b"\xff\xfe<?php\neval($x);\n"}, [("src/b.php", 2)]),
        ({"src/b.py": "# a comment\reval(x)\n"}, [("src/b.py", 1)]),
        ({"src/b.py": "eval(x)\n", ".gitattributes": "* binary export-ignore\n"}, [("src/b.py", 1)]),
        ({"src/b.py": "eval(x)\n", ".gitwhy.toml": '[records]\nexclude = ["docs/"]\n'}, [("src/b.py", 1)]),
        ({"src/adr/0009-b.md": Repo.adr("Proposed", text="eval(x)")}, [("src/adr/0009-b.md", 13)]),
        ({"src/views/new.py": "# TODO: authorize\nshow()\n"}, [("src/views/new.py", 1)]),
        ({"src/b.py": "eval(x)\n", JWT: Repo.adr("Accepted", paths=["src/"])}, [("src/b.py", 1)]),
    ],
)
def test_a_change_answers_for_the_violations_that_it_adds(checked, files, expected):
    checked.write(files)

    answer = checked.why("review", "--worktree", "--fail-on", "violated", status=int(bool(expected)))

    assert found(answer) == expected
    assert not checked.git("diff", "--cached")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("eval(x)  # why-allow: 0001-jwt trusted input\n", "trusted input"),
        ("# why-allow: ADR 1 - trusted input\neval(x)\n", "trusted input"),
        ("eval(x)  # why-allow: 0001-jwt\n", None),
        ("eval(x)  # why-allow: 0001-jwt ...\n", None),
        ("eval(x)  # why-allow: 2 another record\n", None),
        ('eval("why-allow: 1 in a string")\n', None),
        ("# why-allow: 1 too far\n\neval(x)\n", None),
    ],
)
def test_a_waiver_needs_a_comment_the_record_and_a_reason(checked, code, reason):
    checked.commit({"src/b.py": code})

    answer = checked.why("review", "HEAD~")

    assert [row["reason"] for row in answer["waived"]] == ([reason] if reason else [])
    assert len(answer["violations"]) == (0 if reason else 1)


def test_an_old_waiver_is_not_listed_and_removing_it_is_a_violation(checked):
    checked.commit({"src/views/health.py": "show()\n# why-allow: 1 authorize nobody here\n"})
    assert found(checked.why("review", "HEAD~"), "waived") == [("src/views/health.py", 2)]

    checked.commit({"src/views/health.py": "show(1)\n# why-allow: 1 authorize nobody here\n"})
    assert checked.why("review", "HEAD~")["waived"] == []

    checked.commit({"src/views/health.py": "show(1)\n"})
    assert found(checked.why("review", "HEAD~")) == [("src/views/health.py", 1)]


def test_check_finds_every_violation_in_the_working_tree(checked):
    checked.write({"src/views/new.py": "", ".gitignore": "src/built.py\n", "src/built.py": "eval(x)\n"})

    assert found(checked.why("decision", "check", status=1)) == [("src/old.py", 2), ("src/views/new.py", 1)]
    assert checked.why("decision", "check", "a.py", within="src")["checked_files"] == 1
    assert "Parse it." in checked.run("decision", "check").out
    assert "does not exist" in checked.refused("decision", "check", "nowhere")


def test_checks_bind_only_from_an_accepted_text(checked):
    record = checked.read(JWT)
    checked.write({JWT: Repo.adr("Accepted", paths=["src/"])})
    assert len(checked.why("decision", "check", status=1)["violations"]) == 1

    checked.commit({JWT: record.replace("Accepted", "Proposed")})
    assert "No accepted record has a check" in checked.run("decision", "check").out

    checked.why("decision", "confirm", "1", "--no-edit")
    assert checked.why("decision", "check")["checks"] == 0


@pytest.mark.parametrize(("old", "new"), [("eval\\(", "(?<=x)eval"), ("- `src/`", "")])
def test_a_check_that_cannot_run_never_passes_and_the_change_that_mends_it_does(checked, old, new):
    sound = checked.read(JWT)
    checked.commit({JWT: sound.replace(old, new)})
    checked.commit({"src/a.py": ""})

    (problem,) = checked.why("review", "HEAD~", "--fail-on", "violated", status=1)["check_problems"]
    assert "forbid" in checked.read(JWT).split("\n")[problem["line"] - 1]
    assert checked.why("decision", "check", "src/a.py", status=1)["check_problems"] == [problem]

    checked.commit({JWT: sound})
    checked.why("review", "HEAD~", "--fail-on", "violated")


def test_a_file_too_large_to_check_is_a_problem(checked):
    checked.write({"src/huge.py": "x\n" * 1_100_000, "src/huge.png": "x\n" * 1_100_000})

    assert found(checked.why("review", "--worktree"), "check_problems") == [("src/huge.py", 1)]
    assert found(checked.why("decision", "check", status=1), "check_problems") == [("src/huge.py", 1)]


def test_checks_are_never_left_out_for_time(checked, monkeypatch):
    monkeypatch.setattr("gitwhy.deadline.LEAST_SECONDS", 0)
    checked.commit({"src/b.py": "eval(x)\n", "src/a.py": ""})

    answer = checked.why("review", "HEAD~", "--timeout", "0")

    assert (found(answer), "cautions" in answer["incomplete"]) == ([("src/b.py", 1)], True)
    assert checked.run("review", "HEAD~", "--timeout", "0", "--fail-on", "cautions").status == 0


def test_a_files_answer_and_its_brief_show_the_checks_that_apply_to_it(checked):
    assert [next(iter(row)) for row in checked.why("src/a.py")["checks"]] == ["forbid"]
    assert len(checked.why("src/views")["checks"]) == 2
    assert "require authorize" in checked.run("src/views/v.py").out
    assert "forbid eval\\( (0001-jwt): Parse it." in checked.run("src/a.py", "--brief").out


def test_violations_lead_the_comment_and_stand_at_their_lines_on_both_forges(checked):
    checked.commit({"src/b.py": "x = 1\neval(x)\n"})

    comment, github, gitlab = (
        checked.run("review", "HEAD~", "--format", form).out for form in ("markdown", "github", "gitlab")
    )

    assert comment.index("**Violations**") < comment.index("<details>") < comment.index("Use JWT")
    assert "nothing-to-say" not in comment
    assert github.startswith("::error file=src/b.py,line=2,title=Violates 0001-jwt::Parse it.")
    (issue,) = json.loads(gitlab)
    assert issue["location"] == {"path": "src/b.py", "lines": {"begin": 2}}

    checked.commit({"src/b.py": "\nx = 1\neval(x)\n"})
    assert (
        json.loads(checked.run("review", "HEAD~2", "--format", "gitlab").out)[0]["fingerprint"] == issue["fingerprint"]
    )


def test_each_decision_gets_its_share_of_githubs_annotations(repo):
    files = {f"src/{number}.py": Repo.lines("x") for number in range(12)} | {"z.py": Repo.lines("x")}
    other = "docs/adr/::error 0002-other.md"
    repo.commit(files | {JWT: Repo.adr("Accepted", paths=["src/"]), other: Repo.adr("Accepted", "Other", ["*.py"])})
    repo.commit({name: Repo.lines("x", 21) for name in files})

    notices = repo.run("review", "HEAD~", "--format", "github").out.splitlines()[:-1]

    assert (len(notices), sum("0001-jwt" in line for line in notices)) == (10, 5)
    assert not any(line.lstrip().startswith("::") for line in repo.run("review", "HEAD~").out.splitlines())
