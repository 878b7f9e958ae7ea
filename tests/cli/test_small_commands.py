"""Completion, triage, model, mcp and init, as their users see them."""

import sys

from tests.support import Repo


def test_completion_offers_what_may_come_next(governed):
    def offers(*typed, within="."):
        return governed.run("completion", "words", "--", *typed, within=within).out.split()

    assert offers("m") == ["mcp"]
    assert offers("s") == []
    assert offers("episode", "") == ["add", "list"]
    assert offers("sync", "--f") == ["--fetch-only"]
    assert offers("review", "--format", "g") == ["github", "gitlab"]
    assert offers("--id", "") == offers("decision", "confirm", "00") == ["0001-jwt"]
    assert offers("decision", "confirm", "--scope", "") == offers("decision", "new", "") == []
    assert offers("--id", "", within="..") == []


def test_triage_records_each_choice_until_the_user_quits(repo, typing):
    records = {f"docs/adr/000{n}-choice.md": Repo.adr("Proposed", f"Choice {n}", ["a.py"]) for n in range(1, 6)}
    repo.commit({"a.py": "", **records})
    queue = [row["id"] for row in repo.why("decision", "triage")["decisions"]]
    typing("confirm\nD\n\nq\n")

    shown = repo.run("decision", "triage").out

    rows = repo.rows()
    assert [rows[each]["authority"] for each in queue] == ["accepted", "withdrawn", *["candidate"] * 3]
    assert "[4/5]" in shown
    assert "[5/5]" not in shown


def test_triage_shows_a_refusal_like_any_error_and_goes_on(proposed, typing, sealed):
    (sealed / ".gitconfig").write_text("")
    typing("c\n")

    result = proposed.run("decision", "triage")

    assert result.status == 0
    assert result.err == proposed.refused("decision", "confirm", "0001-jwt")


def test_triage_needs_a_terminal_only_if_something_awaits_review(governed):
    assert governed.run("decision", "triage").out == "Nothing awaits review.\n"

    governed.commit({Repo.JWT: Repo.adr("Proposed")})

    assert "needs a terminal" in governed.refused("decision", "triage")


def test_the_server_says_how_to_install_its_extra(repo, monkeypatch):
    monkeypatch.setitem(sys.modules, "gitwhy.mcp", None)

    assert 'pip install ".[mcp]"' in repo.refused("mcp")


def test_init_without_a_remote_says_what_is_left_to_do(repo):
    assert repo.run("init").out.endswith("once there is one, run `git why init REMOTE`.\n")


def test_doctor_only_advises_a_hook(governed):
    result = governed.run("doctor")

    assert result.status == 0
    assert "Advice: A missing hook" in result.out
