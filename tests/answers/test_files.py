"""A file's answer has its cautions, and the commits whose work is still there."""

import json

import pytest

from tests.gateway import FLOOR, RETRY
from tests.support import Repo, subjects

WARNING = "# Do not remove this: the {0} driver crashes, because it is not ready yet.\nwait_for_{0}()\n\n"


def test_a_caution_has_its_lines_its_reason_and_its_commit(gateway):
    (row,) = gateway.why("src/client.py")["cautions"]

    assert (row["file"], row["provenance"], row["commit"]["subject"]) == ("src/client.py", "comment", "Add the client")
    assert row["start"] <= 9 <= row["end"]
    assert "the proxy drops buffered requests" in row["reason"]
    assert "self.socket.flush()" in gateway.why(row["evidence_refs"][0]["id"])["evidence"]["text"]


def test_a_caution_binds_nobody(gateway):
    answer = gateway.why("src/client.py")

    assert answer["cautions"]
    assert (answer["decisions"], answer["alignment"]["score"]) == ([], "none")
    assert answer["answer_basis"] == "rationale"


def test_an_uncommitted_caution_has_no_commit(gateway):
    gateway.write({"src/boot.py": WARNING.format("disk")})

    assert [row["commit"] for row in gateway.why("src/boot.py")["cautions"]] == [None]


def test_lines_and_symbols_have_only_the_cautions_inside_them(gateway):
    assert "cautions" in gateway.why("src/client.py:Session.close")
    assert "cautions" in gateway.why("src/client.py:9")
    assert "cautions" not in gateway.why("src/client.py:login")


def test_a_file_has_a_limited_number_of_cautions_and_shows_five_unless_all_are_asked_for(repo):
    repo.commit({"boot.py": "".join(WARNING.format(f"{letter}_bus") for letter in "abcdefghijklmnop")})

    assert [len(repo.why("boot.py", *options)["cautions"]) for options in ([], ["--full"])] == [14, 16]
    assert "and 9 more; --full shows them" in repo.run("boot.py").out


def test_a_files_answer_leads_with_its_cautions_and_never_with_a_mechanical_commit(repo):
    chore = "Run `pyupgrade --py36-plus` on the codebase\n\nWe do this because Python 2 is no longer supported."
    repo.commit({"boot.py": Repo.lines("old")}, chore)
    repo.commit({"boot.py": Repo.lines("old") + "\n" + WARNING.format("disk")}, "Wait for the disk")

    text = repo.run("boot.py").out

    assert text.split("\n\n")[1].startswith("Before you change it (not binding)\n  boot.py:22")
    assert "Python 2" not in text


def test_a_files_commits_are_those_whose_lines_are_still_there(repo):
    repo.commit({"a.py": Repo.lines("base")}, "Start")
    repo.commit({"a.py": Repo.lines("base") + "poll(bank)\n"}, "Poll\n\nWe poll because the bank has no webhooks.")
    repo.commit({"a.py": Repo.lines("base") + "Hook.listen\n"}, "Listen\n\nWe listen because polling was too slow.")

    rows = repo.why("a.py")["git_archaeology"]["file_commits"]

    assert {row["subject"]: row["surviving_lines"] for row in rows} == {"Start": 20, "Listen": 1}


def test_a_reason_that_two_commits_give_is_quoted_once(repo):
    repo.commit({"a.py": Repo.lines("base")}, "Start")
    for name in ("first", "second"):
        text = repo.read("a.py") + f"lock_{name}()\n"
        repo.commit({"a.py": text}, f"Lock the {name}\n\nWe lock because two workers may write at once.")

    assert subjects(repo.why("a.py")["git_archaeology"]["file_commits"]) == ["Lock the second", "Start"]


def test_only_a_revert_that_gives_a_reason_is_an_episode(repo):
    repo.commit({"a.py": Repo.lines("a")}, "Start")
    repo.commit({"a.py": Repo.lines("a", 21)}, "Cache the prices")
    repo.git("revert", "--no-edit", "HEAD")
    assert "episodes" not in repo.why("a.py")

    message = repo.git("log", "-1", "--format=%B") + "\n\nIt broke checkout because prices went stale."
    repo.commit({}, message, "--amend")

    assert len(repo.why("a.py")["episodes"]) == 1


def test_a_file_that_was_split_from_another_names_it(gateway):
    story = gateway.why(RETRY)["origin_story"]

    assert (story["split_from"]["file"], story["split_from"]["is_copy"]) == ("src/client.py", False)
    assert "src/client.py" in story["summary"]
    assert "split_from" not in gateway.why("src/client.py")["origin_story"]


def test_a_repository_with_no_records_hears_nothing_of_decisions(gateway):
    for question in ([RETRY], [FLOOR], [f"{RETRY}:backoff"], ["backoff"], [RETRY, "src/client.py"]):
        assert gateway.why(*question)["has_records"] is False
        assert "decision" not in gateway.run(*question).out.lower()

    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=["tests/"])})

    assert gateway.why(RETRY)["has_records"] is True
    assert gateway.run(RETRY).out.startswith(f"{RETRY} is governed by no decision")


@pytest.mark.parametrize("question", [FLOOR, f"{RETRY}:backoff", "src/client.py", "add_jitter", "HEAD~3^2"])
def test_an_answer_about_code_fits_any_budget_and_names_what_went(gateway, question):
    whole = gateway.why(question)
    size = len(json.dumps(whole))

    assert gateway.why(question, "--budget", size + 1) == whole
    for budget in range(size, 600, -size // 5):
        answer = gateway.why(question, "--budget", budget)
        assert len(json.dumps(answer)) < budget
        assert answer["omitted"]
        assert gateway.run(question, "--budget", budget).status == 0


def test_the_reason_for_lines_that_a_revert_brought_back_is_still_told(repo):
    repo.commit({"a.py": Repo.lines("a") + "delay = 1\n"}, "Start")
    repo.commit({"a.py": Repo.lines("a") + "delay = 7\n"}, "Wait\n\nWe wait because the gateway bans fast clients.")
    repo.commit({"a.py": Repo.lines("a") + "delay = 3\n"}, "Hurry")
    repo.git("revert", "--no-edit", "HEAD")

    assert subjects(repo.why("a.py")["origin_story"]["key_commits"]) == ["Wait"]
