from tests.support import Repo, ids

JWT = Repo.JWT


def test_staleness_is_lines_changed_over_lines_then_and_now(governed):
    governed.commit({"src/auth.py": Repo.lines("auth", 18) + Repo.lines("new", 4)})

    row = governed.why("src/auth.py")["decisions"][0]

    assert (row["staleness"], row["currency"]) == (int(6 / 42 * 1e4) / 1e4, "active")
    assert row["still_true"] == "Since acceptance, 1 commit changed 14% of its code."


def test_half_is_stale_and_confirming_again_resets_it(governed):
    assert governed.jwt()["staleness"] == 0
    governed.commit({"src/auth.py": Repo.lines("auth", 10) + Repo.lines("new", 10)}, "Rework login")

    assert (governed.jwt()["currency"], governed.governing("src/auth.py")) == ("needs_review", ["0001-jwt"])
    assert ids(governed.why()["stale_decisions"]) == ["0001-jwt"]
    assert governed.why("decision", "show", "1")["changed_since_acceptance"]["commits"][0]["subject"] == "Rework login"

    governed.why("decision", "confirm", "1")
    assert (governed.jwt()["currency"], governed.jwt()["staleness"]) == ("active", 0)


def test_a_confirm_that_rescopes_on_a_branch_leaves_main_stale(governed):
    governed.commit({"src/auth.py": Repo.lines("new")})
    governed.git("switch", "-c", "side")
    governed.why("decision", "confirm", "1", "--scope", "src/pay.py")
    governed.commit()
    governed.git("switch", "main")

    assert governed.jwt()["currency"] == "needs_review"


def test_files_born_later_do_not_count_and_an_empty_scope_starts_with_its_first_file(repo):
    repo.commit({JWT: Repo.adr("Accepted", paths=["src/"])})
    repo.commit({"src/a.py": Repo.lines("a")})
    repo.commit({"src/b.py": Repo.lines("b", 500)})
    assert repo.jwt()["staleness"] == 0

    repo.commit({"src/a.py": None})
    assert "gone" in repo.jwt()["review_reason"]


def test_after_a_squash_staleness_runs_from_the_commit_that_matches_the_digest(proposed):
    proposed.git("switch", "-c", "side")
    proposed.commit({"src/auth.py": Repo.lines("rewritten")})
    proposed.why("decision", "confirm", "1")
    proposed.commit()
    proposed.git("switch", "main")
    for _ in range(10):
        proposed.git("status")
    proposed.git("merge", "--squash", "side")
    proposed.commit()
    proposed.git("branch", "-D", "side")

    assert proposed.jwt()["staleness"] == 0


def test_a_conflict_needs_a_shared_file_and_a_cause(repo):
    def record(title, text, path="src/a.py", status="Accepted"):
        return Repo.adr(status, title, [path], text)

    repo.commit(
        {
            "src/a.py": "",
            "src/b.py": "",
            "adr/0001-a.md": record("Use Redis for caching", "We will use Redis for caching."),
            "adr/0002-b.md": record("Cache in process", "We do not use Redis."),
            "adr/0003-c.md": record("Cache elsewhere", "We do not use Redis.", "src/b.py"),
            "adr/0004-d.md": record(
                "Use Redis for caching sessions", "Sessions are cached too. This conflicts with ADR 5.", "src/none.py"
            ),
            "adr/0005-e.md": record("Log as JSON", "This conflicts with ADR 1."),
            "adr/0006-f.md": record("Old", "x", "src/b.py"),
            "adr/0007-g.md": record("New", "x", "src/b.py", "Accepted\n\nSupersedes ADR 6"),
            "adr/0008-h.md": record("Newer", "x", "src/b.py", "Accepted\n\nSupersedes ADR 6"),
            "adr/0009-i.md": record("Hen", "x", "src/b.py", "Accepted\n\nSupersedes ADR 10"),
            "adr/0010-j.md": record("Egg", "x", "src/b.py", "Accepted\n\nSupersedes ADR 9"),
        }
    )

    found = {conflict["kind"]: conflict["decisions"] for conflict in repo.why()["conflicts"]}

    assert len(repo.why()["conflicts"]) == 4
    assert found == {
        "contradiction": ["0001-a", "0002-b"],
        "declared": ["0001-a", "0005-e"],
        "rival_successors": ["0007-g", "0008-h"],
        "supersession_cycle": ["0009-i", "0010-j"],
    }
