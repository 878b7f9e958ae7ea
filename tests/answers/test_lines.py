"""A question about lines gets the commit that made them behave as they do, and its reason."""

import pytest

from gitwhy import limits
from tests.gateway import BAN, FLOOR, ORIGIN, RETRY, commit_called
from tests.support import Repo, ids, subjects


def origin_of(repo, *question):
    return repo.why(*question)["lines"]["commits"][0]


def test_the_origin_is_found_through_a_move_and_a_reformatting(gateway):
    answer = gateway.why(FLOOR)

    lines = answer["lines"]
    assert [(row["subject"], row["role"]) for row in lines["commits"]][:1] == [(ORIGIN, "introduced")]
    assert {row["subject"]: row["why"] for row in lines["passed_over"]} == {
        "Give retrying a module": "moved",
        "Apply the house style": "reformatted",
    }
    assert (lines["within"], answer["answer_basis"]) == ("backoff", "archaeology")


def test_a_later_change_of_behaviour_follows_the_origin(gateway):
    gateway.edit(RETRY, "MINIMUM_SECONDS )", "MINIMUM_SECONDS ) if attempt else 0")
    gateway.commit(message="Retry at once the first time")

    rows = gateway.why(f"{RETRY}:1-4")["lines"]["commits"]

    assert [row["role"] for row in rows] == ["introduced", "changed", "changed"]
    assert set(subjects(rows)) == {"Add the client", ORIGIN, "Retry at once the first time"}


def test_the_origin_has_its_reason_its_references_and_what_came_with_it(gateway):
    origin = origin_of(gateway, FLOOR)

    came_with = {row["kind"]: row for row in origin["came_with"]}
    assert origin["states_reason"]
    assert BAN in [row["text"] for row in origin["quotes"]]
    assert {row["id"]: row["url"] for row in origin["references"]} == {
        "#812": "https://github.com/example/client/pull/812",
        "CVE-2024-12345": "https://www.cve.org/CVERecord?id=CVE-2024-12345",
    }
    assert came_with["merge"]["commit"] == commit_called(gateway, "#812")
    assert came_with["changelog"]["file"] == "CHANGELOG.md"
    assert "test_delay_is_never_below_the_ban_window" in came_with["test"]["text"]


def test_the_evidence_for_what_came_with_a_commit_can_be_read(gateway):
    came_with = origin_of(gateway, FLOOR)["came_with"]

    read = {row["kind"]: gateway.why(row["evidence_refs"][0]["id"])["evidence"]["text"] for row in came_with}

    assert "Stop the gateway from banning us" in read["merge"]
    assert "Fixed bans during outages" in read["changelog"]
    assert "test_delay_is_never_below_the_ban_window" in read["test"]


def test_a_comment_at_the_lines_is_their_reason_and_comes_with_their_commit_once_it_is_deleted(gateway):
    first = gateway.why("src/client.py:9")["why"][0]
    gateway.edit("src/client.py", f"        # {first['text']}\n", "")
    gateway.commit(message="Tidy")

    came_with = origin_of(gateway, "src/client.py:8")["came_with"]

    assert (first["kind"], first["where"]) == ("comment", "src/client.py:8")
    assert any(row["kind"] == "comment" and "the proxy drops" in row["text"] for row in came_with)


def test_a_number_has_no_address_without_a_known_forge(gateway):
    gateway.git("remote", "remove", "origin")

    assert {"id": "#812", "url": None} in origin_of(gateway, FLOOR)["references"]


def test_only_the_json_of_an_answer_about_lines_has_the_whole_files_origin(gateway):
    summary = gateway.why(FLOOR)["origin_story"]["summary"]

    assert summary[:25] in gateway.run(RETRY).out
    assert summary[:25] not in gateway.run(FLOOR).out


def test_uncommitted_edits_shift_lines_and_are_credited_to_nobody(gateway):
    gateway.write({RETRY: "TIMEOUT_FOR_UPLOADS = 90\n\n\n" + gateway.read(RETRY)})

    new = gateway.why(f"{RETRY}:1")["lines"]

    assert origin_of(gateway, f"{RETRY}:7")["subject"] == ORIGIN
    assert new["commits"] == []
    assert "not committed" in new["notes"][0]


def test_lines_keep_their_origin_through_an_uncommitted_move(gateway):
    gateway.git("mv", RETRY, "src/waiting.py")

    assert origin_of(gateway, "src/waiting.py:4")["subject"] == ORIGIN


def test_at_a_revision_its_own_lines_are_traced(gateway):
    gateway.write({"src/client.py": "\n" * 9})

    assert origin_of(gateway, "src/client.py:4", "--at", "floor")["subject"] == ORIGIN
    assert origin_of(gateway, "src/client.py:4", "--at", "floor~1")["subject"] == "Add the client"


def test_a_shallow_boundary_is_never_an_origin(gateway, tmp_path):
    lines = gateway.clone(tmp_path / "shallow", "--depth=2").why(FLOOR)["lines"]

    assert lines["commits"] == []
    assert "git fetch --unshallow" in lines["notes"][0]


def test_the_lines_of_a_binary_file_are_refused(repo):
    repo.commit({"logo.png": b"\x89PNG\0\0\n\x01\x02\n"})

    assert "not text" in repo.refused("logo.png:1")


def test_the_lines_of_a_huge_file_get_a_note_and_no_commits(repo):
    repo.commit({"table.py": "x = 1\n" * (limits.SOURCE_BYTES // 6 + 1)})

    lines = repo.why("table.py:1")["lines"]

    assert lines["commits"] == []
    assert "2 MiB" in lines["notes"][0]


def test_of_a_long_range_the_first_400_lines_are_traced(repo):
    repo.commit({"table.py": Repo.lines("row", 450)}, "Add the table")

    lines = repo.why("table.py:1-450")["lines"]

    assert subjects(lines["commits"]) == ["Add the table"]
    assert "1-400" in lines["notes"][0]


def test_a_generated_file_is_traced_with_a_note(repo):
    repo.commit({"api.go": "// Code generated by protoc. DO NOT EDIT.\nvar timeout = 30\n"}, "Generate the client")

    lines = repo.why("api.go:2")["lines"]

    assert subjects(lines["commits"]) == ["Generate the client"]
    assert "generated" in lines["notes"][0]


@pytest.mark.parametrize("name", ["broken.py", "notes.unknown", "a:b.py", "at 12:30.txt"])
def test_the_lines_of_any_text_file_are_traced(repo, name):
    repo.commit({name: "def (((\n"}, "Start")
    repo.commit({name: "def (((\nretries = limit +\n"}, "Limit the retries")

    assert origin_of(repo, f"{name}:2")["subject"] == "Limit the retries"


def test_a_ruling_on_the_file_binds_its_lines_and_symbols(gateway):
    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=[RETRY])})

    for place in (FLOOR, f"{RETRY}:backoff"):
        answer = gateway.why(place)
        assert (answer["answer_basis"], ids(answer["decisions"])) == ("decision", ["0001-jwt"])


def test_many_rulings_leave_room_for_the_reason(gateway):
    gateway.commit({f"docs/adr/000{number}-rule.md": Repo.adr("accepted", paths=[RETRY]) for number in range(1, 9)})

    text = gateway.run(FLOOR).out

    assert "governed by 8 decisions" in text
    assert "and 5 more" in text
    assert text.index(BAN) < text.index("governed by")
    assert len(text.splitlines()) <= 32
