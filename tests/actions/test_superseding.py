"""`decision new --supersedes`, and then `confirm`."""

import pytest

from tests.support import Repo

JWT = Repo.JWT


def found(repo):
    return [(row["id"], row["file"]) for row in repo.why("decision", "check", status=1)["violations"]]


def test_the_new_record_takes_over_the_scope_the_checks_and_the_waivers(checked):
    checked.commit({"src/waived.py": "eval(x)  # why-allow: 1 trusted\n", "src/views/open.py": ""})
    checked.move("src/views", "pages")
    new = checked.why("decision", "new", "Use mTLS", "--supersedes", "1")
    assert checked.governing("src/a.py") == ["0001-jwt"]
    checked.fill_in(new)

    outcome = checked.why("decision", "confirm", new["id"])
    checked.commit()

    assert (outcome["edited"], outcome.get("warnings")) == ([new["file"], JWT], None)
    assert "Superseded by [" in checked.read(JWT)
    assert checked.governing("src/a.py") == [new["id"]]
    assert found(checked) == [(new["id"], "pages/open.py"), (new["id"], "src/old.py")]
    assert checked.why("decision", "check", status=1)["check_problems"] == []
    assert checked.why("decision", "confirm", new["id"])["edited"] == []


def test_the_checks_of_several_records_each_keep_to_their_own_files(checked):
    other = Repo.adr("Accepted", "Log", ["lib/"]) + "\n## Checks\n\n```yaml\n- forbid: print\n  comments: true\n```\n"
    checked.commit(
        {"docs/adr/0002-log.md": other, "lib/b.py": "eval(x)\n", "lib/c.py": "# print\n", "src/d.py": "print()\n"}
    )
    new = checked.why("decision", "new", "Both", "--supersedes", "1", "--supersedes", "2")
    checked.fill_in(new)
    checked.why("decision", "confirm", new["id"])
    checked.commit()

    assert found(checked) == [(new["id"], "lib/c.py"), (new["id"], "src/old.py")]


@pytest.mark.parametrize(("name", "body"), [("0001-a.rst", "A\n=\n"), ("0001-a.adoc", "= A\n")])
def test_checks_carry_over_in_any_markup(repo, name, body):
    front = "---\nstatus: accepted\npaths: [a.py]\nchecks:\n- forbid: 'it''s: \\d #'\n---\n"
    repo.commit({"a.py": "", f"docs/adr/{name}": front + body})

    new = repo.why("decision", "new", "B", "--supersedes", "1")

    assert "- forbid: 'it''s: \\d #'" in repo.read(new["file"])


def test_a_malformed_check_is_not_silently_dropped(checked):
    checked.commit({JWT: checked.read(JWT).replace("eval\\(", "eval(")})

    assert "can't be carried over" in checked.refused("decision", "new", "Use mTLS", "--supersedes", "1")


@pytest.mark.parametrize("options", [(), ("--no-edit",)])
def test_an_unfilled_template_is_refused(checked, options):
    new = checked.why("decision", "new", "Use mTLS", "--supersedes", "1")

    assert "unfilled" in checked.refused("decision", "confirm", new["id"], *options)
    assert (checked.notes(), checked.git("diff")) == (set(), "")


def test_confirming_a_successor_without_the_checks_warns(checked):
    checked.commit({"docs/adr/0002-new.md": Repo.adr("Proposed\n\nSupersedes ADR 1", "New", ["src/"])})

    assert "lacks 2 checks of 0001-jwt" in checked.why("decision", "confirm", "2")["warnings"][0]
