import itertools
import os
import pty
import shutil
import signal
import subprocess

import pytest

from tests.support import TODAY, Repo, ids

JWT = Repo.JWT


def test_a_decisions_life_is_in_its_timeline_and_makes_no_commit(governed):
    head = governed.git("rev-parse", "HEAD")
    new = governed.why("decision", "new", "Use mTLS — café", "--scope", "auth.py", within="src")
    assert (new["file"], new["status"], new["scope"]) == ("docs/adr/0002-use-mtls-cafe.md", "proposed", ["src/auth.py"])
    assert governed.read(new["file"]).startswith("# Use mTLS — café\n")
    assert "not accepted" in governed.refused("decision", "supersede", "1", "2")

    governed.why("decision", "confirm", governed.fill_in(new), "-m", "Agreed")
    governed.why("decision", "supersede", "1", "2")

    answer = governed.why("src/auth.py")
    assert (ids(answer["decisions"]), answer["history"][0]["superseded_by"]) == ([new["id"]], new["id"])
    assert [step["what"] for step in governed.why("decision", "show", "1")["timeline"]] == ["created", "supersede"]
    assert (governed.git("rev-parse", "HEAD"), governed.git("diff", "--cached")) == (head, "")


@pytest.mark.parametrize(
    ("files", "path", "opening"),
    [
        ({}, "docs/adr/0001-use-x.md", "# 1. Use X"),
        ({".adr-dir": "doc/arch\n"}, "doc/arch/0001-use-x.md", "# 1. Use X"),
        ({"adr/ADR-009-a.md": "# ADR-009: A\n"}, "adr/ADR-010-use-x.md", "# ADR-010: Use X"),
        ({"decisions/0003-a.rst": "3. A\n####\n"}, "decisions/0004-use-x.rst", "4. Use X\n========"),
        ({"adr/ADR003-a.adoc": "= ADR003: A\n"}, "adr/ADR004-use-x.adoc", "= ADR004: Use X"),
        ({"decisions/2020-01-01-a/README.md": "# A\n"}, f"decisions/{TODAY}-use-x/README.md", "# Use X"),
        (
            {".adr-template.md": "# NUMBER. TITLE\n\nStatus: STATUS\n\nOurs.\n"},
            "docs/adr/0001-use-x.md",
            "# 1. Use X\n\nStatus: Proposed\n\nOurs.",
        ),
        (
            {
                "adr/0001-a.md": "# A\n",
                "adr/template.md": '---\nstatus: "{proposed | accepted}"\n---\n# {short title}\n',
            },
            "adr/0002-use-x.md",
            '---\nstatus: "proposed"\n',
        ),
    ],
)
def test_a_new_record_follows_the_folder_numbering_and_template(repo, files, path, opening):
    repo.commit(files)

    row = repo.why("decision", "new", "Use X", "--scope", "src/**")

    assert (row["file"], row["title"], row["status"], row["scope"]) == (path, "Use X", "proposed", ["src/**"])
    assert repo.read(path).startswith(opening)


def test_records_that_state_no_status_are_confirmed_at_once(proposed):
    proposed.commit({"docs/adr/0002-a.md": Repo.adr(""), "docs/adr/0003-b.md": Repo.adr("")})

    assert ids(proposed.why("decision", "confirm", "--unstated")["decisions"]) == ["0002-a", "0003-b"]
    assert proposed.jwt()["authority"] == "candidate"


def test_a_refusal_leaves_files_and_notes_as_they_were(proposed, sealed):
    assert "no record" in proposed.refused("decision", "confirm", "1", "99")
    assert "--no-edit" in proposed.refused("decision", "confirm", "1", "--scope", "x", "--no-edit")
    assert "larger" in proposed.refused("decision", "confirm", "1", "-m", "x" * 300_000)
    proposed.write({".git/refs/notes/gitwhy.lock": ""})
    assert ".lock" in proposed.refused("decision", "confirm", "1")
    (sealed / ".gitconfig").write_text("")
    assert "user.name" in proposed.refused("decision", "confirm", "1")

    assert (proposed.git("status", "--short"), proposed.notes()) == ("", set())


def test_only_a_candidate_can_be_dismissed(governed):
    assert "deprecate" in governed.refused("decision", "dismiss", "1")


def test_a_confirm_killed_at_any_git_call_leaves_everything_readable(proposed, tmp_path):
    shim = Repo(tmp_path / "bin")
    shim.write(
        {
            "git": '#!/bin/sh\nprintf x >>"$0.calls"\n[ "$(wc -c <"$0.calls")" -ge "$DIE_AT" ] && kill -9 $PPID\n'
            f'exec {shutil.which("git")} "$@"\n'
        }
    )
    (shim.path / "git").chmod(0o755)
    texts = {proposed.read(JWT), proposed.read(JWT).replace("Proposed", "Accepted")}
    for call in itertools.count(1):
        shim.write({"git.calls": ""})
        env = os.environ | {"PATH": f"{shim.path}{os.pathsep}{os.environ['PATH']}", "DIE_AT": str(call)}
        with proposed.spawn("decision", "confirm", "1", env=env) as process:
            assert process.wait() in (0, -signal.SIGKILL)
        assert proposed.read(JWT) in texts
        assert "warnings" not in proposed.why("src/auth.py")
        if process.returncode == 0:
            break
        proposed.git("checkout", ".")
    assert call > 10


def test_line_end_conversion_does_not_make_a_confirmed_text_look_changed(proposed):
    proposed.git("config", "core.autocrlf", "true")
    proposed.write({JWT: None})
    proposed.git("checkout", ".")
    proposed.why("decision", "confirm", "1", "--no-edit")
    proposed.commit()

    assert "\r\n" in proposed.read(JWT)
    assert proposed.jwt("--at", "HEAD")["currency"] == "active"


@pytest.fixture
def mined(repo):
    repo.commit({"poll.py": "# WHY: we poll because the vendor has no webhooks\nx = 1\n"})
    repo.commit({"db.py": "1\n"}, "Add storage\n\nDecision: keep one database per tenant")
    repo.commit({"queue.py": "1\n"}, "Add a queue\n\nWe chose SQS over Kafka because nobody here can run a broker.")
    repo.commit({"misc.py": "1\n"}, "Add things\n\nThis is needed because of the other thing.")
    return repo


def test_candidates_are_mined_with_evidence_and_keep_their_ids(mined):
    rows = mined.why()["proposed_awaiting_review"]
    assert [(row["title"], row["provenance"], row["file"]) for row in rows] == [
        ("Keep one database per tenant", "commit", None),
        ("We poll", "comment", None),
        ("We chose SQS over Kafka", "commit", None),
    ]

    mined.git("rebase", "--root", "--force-rebase")
    mined.commit({"poll.py": "y = 0\n# WHY: we poll because the\n# vendor has no webhooks.\n"})

    assert ids(mined.why()["proposed_awaiting_review"]) == ids(rows)
    assert mined.why("poll.py")["decisions"] == []


def test_confirming_a_candidate_writes_a_record_and_a_dismissed_one_stays_gone(mined, tmp_path):
    first, second, third = ids(mined.why()["proposed_awaiting_review"])

    mined.why("decision", "confirm", first, second)
    mined.why("decision", "dismiss", third)
    mined.commit()

    assert (mined.governing("db.py"), mined.governing("poll.py")) == (
        ["0001-keep-one-database-per-tenant"],
        ["0002-we-poll"],
    )
    assert mined.why()["proposed_awaiting_review"] == []
    assert ids(mined.clone(tmp_path / "no-notes").why()["proposed_awaiting_review"]) == [third]


def test_triage_confirms_dismisses_and_skips_at_a_terminal(mined):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"c\nd\ns\n")

    with mined.spawn("decision", "triage", stdin=terminal) as process:
        assert process.wait() == 0
    os.close(keyboard)
    os.close(terminal)

    assert [row["authority"] for row in mined.rows("--mined").values()] == ["accepted", "candidate"]
    with mined.spawn("decision", "triage", stdin=subprocess.DEVNULL) as process:
        assert b"needs a terminal" in process.stderr.read()


def test_episodes_are_recorded_or_derived_and_follow_their_file(governed):
    governed.why("episode", "add", "Tokens expired early", "--path", "src/auth.py", "--date", "2023-06-30")
    governed.commit({"src/auth.py": Repo.lines("auth", 21)}, "Cap retries\n\nIncident: retries doubled the load")
    governed.commit({"src/auth.py": Repo.lines("auth", 22)}, "Cache keys")
    governed.git("revert", "--no-edit", "HEAD")
    governed.move("src/auth.py", "src/login.py")

    answer = governed.why("src/login.py")

    assert [row["text"] for row in answer["episodes"]] == [
        "Tokens expired early",
        "Incident: retries doubled the load",
    ]
    assert answer["answer_basis"] == "decision"
    assert governed.why("why did tokens expire?")["episodes"][0]["date"] == "2023-06-30"
    assert "2025-03-04" in governed.refused("episode", "add", "x", "--path", "src", "--date", "01/02/2024")
    assert "src/pay.py" in governed.refused("episode", "add", "x", "--path", "src/pya.py")
