"""With no approvers, an event counts for others only where the committed record says the same."""

import json

import pytest

from tests.support import Repo, ids

RULING = ("authority", "currency", "scope", "decision", "superseded_by", "checks", "title")


def ruling(clone, record="0001-jwt"):
    return {key: clone.rows()[record].get(key) for key in RULING}


@pytest.fixture
def accepted(team):
    ann, bob, _ = team
    ann.edit(Repo.JWT, "Proposed", "Accepted")
    check = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n```\n"
    ann.commit({Repo.JWT: ann.read(Repo.JWT) + check, "docs/adr/0002-b.md": Repo.adr("Accepted", "Other", ["b/"])})
    ann.git("push")
    bob.git("pull")
    bob.git("config", "user.name", "Bob")
    return ann, bob


def test_a_withdrawal_without_an_edit_counts_only_in_its_own_clone_and_never_in_a_gate(accepted):
    ann, bob = accepted
    bob.git("switch", "-c", "topic")
    bob.commit({"src/auth.py": "eval(x)\n"})

    said = bob.run("decision", "deprecate", "1", "--no-edit").out
    bob.why("sync")

    assert "only in this clone" in said
    assert (bob.jwt()["authority"], bob.jwt()["local_only"]) == ("withdrawn", True)
    assert ids(bob.why("review", "main", "--fail-on", "violated", status=1)["violations"]) == ["0001-jwt"]
    assert ids(bob.why("decision", "check", status=1)["violations"]) == ["0001-jwt"]
    assert "local_event" in [each["kind"] for each in bob.why("doctor", status=1)["findings"]]
    assert "Bob: deprecate 0001-jwt; unverified" in ann.run("sync").out
    assert ann.jwt()["authority"] == "accepted"


def test_an_unverified_event_is_shown_everywhere_with_who_when_and_what_would_make_it_count(accepted, tmp_path):
    ann, bob = accepted
    bob.why("decision", "deprecate", "1", "--no-edit")
    bob.why("sync")
    ann.why("sync")
    ann.git("switch", "-c", "topic")
    ann.commit({"src/auth.py": "x = 1\n"})
    ann.why("report", "-o", tmp_path / "page.html")
    (event,) = ann.jwt()["unverified"]

    commands = [["src/auth.py"], [], ["decision", "list"], ["decision", "show", "1"], ["doctor"], ["review", "main"]]
    commands += [["why jwt?"], ["review", "main", "--format", "markdown"]]
    for text in [*(ann.run(*command).out for command in commands), (tmp_path / "page.html").read_text()]:
        words = " ".join(text.split())
        assert f"deprecated by Bob on {event['at'][:10]}" in words
        assert "git why decision deprecate 0001-jwt" in words
    assert (event["type"], event["by"]) == ("deprecate", "Bob")
    assert "unverified deprecate" in ann.run("src/auth.py", "--brief").out


def test_an_event_in_your_name_is_not_yours(team):
    ann, bob, _ = team
    bob.why("decision", "confirm", "1", "--no-edit")
    bob.why("sync")

    ann.why("sync")

    assert (ann.jwt()["authority"], ann.jwt()["unverified"][0]["by"]) == ("candidate", "Ann Author")


def test_confirm_commit_and_merge_needs_nothing_new(team):
    ann, bob, _ = team
    ann.why("decision", "confirm", "1", "-m", "Agreed")
    ann.why("sync")
    assert [each["counts"] for each in bob.why("sync")["events"]] == [False]

    ann.commit()
    ann.git("push")
    bob.git("pull")

    assert bob.jwt() == ann.jwt()
    assert (bob.jwt()["acceptance"]["reason"], bob.jwt().keys() & {"unverified", "local_only"}) == ("Agreed", set())


@pytest.mark.parametrize(
    "forged",
    [
        {"scope": ["**"]},
        {"named": ["b.py"]},
        {"supersedes": ["docs/adr/0002-b.md"]},
        {"decision": "Obey.", "title": "X"},
    ],
)
def test_the_fields_of_a_confirm_change_nothing_in_an_accepted_record(accepted, forged):
    ann, bob = accepted
    before = ruling(ann), ruling(ann, "0002-b")
    bob.why("decision", "confirm", "1")
    event = json.loads(bob.git("cat-file", "blob", *bob.notes()))
    bob.add_note(json.dumps(event | {"at": "2099-01-01T00:00:00Z", "record": event["record"] | forged}))
    bob.why("sync")

    ann.why("sync")

    assert (ruling(ann), ruling(ann, "0002-b")) == before


def test_anyones_confirm_resets_staleness_and_a_review_says_who(accepted):
    ann, bob = accepted
    bob.git("switch", "-c", "topic")
    bob.commit({"src/auth.py": Repo.lines("other")})
    bob.why("decision", "confirm", "1")
    bob.git("push", "origin", "topic")
    bob.why("sync")
    ann.git("fetch")
    ann.git("switch", "topic")
    assert ann.why("review", "main")["going_stale"]

    assert [each["counts"] for each in ann.why("sync")["events"]] == [True]

    review = ann.why("review", "main")
    assert (review["going_stale"], [(each["id"], each["by"]) for each in review["staleness_resets"]]) == (
        [],
        [("0001-jwt", "Bob")],
    )
    assert "0001-jwt was confirmed again by Bob" in " ".join(ann.run("review", "main").out.split())


def test_a_flood_of_events_crowds_out_no_ruling_and_blocks_no_command(accepted):
    ann, bob = accepted
    bob.why("decision", "deprecate", "1", "--no-edit")
    event = json.loads(bob.git("cat-file", "blob", *bob.notes()))
    for number in range(25):
        bob.add_note(json.dumps(event | {"by": {"name": f"{number} " * 20_000}}))
    bob.why("sync")
    ann.why("sync")

    (row,) = ann.why("src/auth.py", "--budget", 6000)["decisions"]

    assert (len(row["unverified"]), row["unverified_total"]) == (20, 26)
    assert ann.why("decision", "confirm", "1")["events"]


def test_a_broken_scope_is_warned_of_in_the_brief(repo):
    repo.commit({"src/a.py": "", Repo.JWT: "---\nstatus: accepted\npaths: [src/\n---\n# Use JWT\n"})

    assert Repo.JWT in repo.run("src/a.py", "--brief").out


def test_a_record_that_was_edited_since_its_acceptance_says_when(governed, tmp_path):
    assert "edited_at" not in governed.jwt()["acceptance"]
    governed.move(Repo.JWT, "docs/adr/0001-tokens.md")
    assert "edited_at" not in governed.rows()["0001-tokens"]["acceptance"]
    governed.edit("docs/adr/0001-tokens.md", "locally", "remotely")
    governed.commit(None, "Reword", "--date=2024-05-06T00:00:00Z")

    governed.why("report", "-o", tmp_path / "page.html")

    assert "Edited since, on 2024-05-06" in " ".join(governed.run("src/auth.py").out.split())
    page = (tmp_path / "page.html").read_text()
    assert ("edited since, last on 2024-05-06" in page, "as it reads now" in page) == (True, False)


def test_an_untracked_draft_is_in_the_page_only_if_asked_for(governed, tmp_path):
    governed.write({"docs/adr/0002-secret.md": Repo.adr("Proposed", "Sell the firm", ["src/"])})

    for options in ([], ["--untracked"]):
        governed.why("report", "-o", tmp_path / "page.html", *options)
        page = (tmp_path / "page.html").read_text()
        assert ("Sell the firm" in page, "0002-secret" in page) == (bool(options), bool(options))
