from tests.support import Repo, ids

JWT = Repo.JWT


def test_a_committed_status_accepts_and_history_tells_who_and_when(proposed):
    proposed.edit(JWT, "Proposed", "Accepted")
    accepting = proposed.commit(None, "Accept", "--author=Bob Builder <bob@example.com>")
    proposed.edit(JWT, "choice", "decision")
    proposed.commit()
    proposed.move(JWT, "adr/0001-jwt.md")

    acceptance = proposed.jwt()["acceptance"]

    assert (acceptance["via"], acceptance["by"], acceptance["commit"]) == ("commit", "Bob Builder", accepting)


def test_a_merge_can_be_the_acceptance(proposed):
    proposed.git("switch", "-c", "side")
    proposed.commit({"x": "x"})
    proposed.git("switch", "main")
    proposed.git("merge", "--no-ff", "--no-commit", "side")
    proposed.edit(JWT, "Proposed", "Accepted")
    merge = proposed.commit()

    assert proposed.jwt()["acceptance"]["commit"] == merge


def test_an_uncommitted_status_accepts_nothing(proposed):
    proposed.edit(JWT, "Proposed", "Accepted")
    proposed.write({"docs/adr/0002-new.md": Repo.adr("Accepted", paths=["src/"])})
    proposed.git("add", "--all")

    answer = proposed.why("src/auth.py")

    assert answer["decisions"] == []
    assert ids(answer["candidates"]) == ["0001-jwt", "0002-new"]


def test_an_uncommitted_edit_or_deletion_withdraws_and_rescopes_nothing(governed):
    governed.write({JWT: Repo.adr("Deprecated", "Other", ["src/pay.py"], "Anything goes.")})
    assert governed.governing("src/pay.py") == []
    assert governed.why("src/auth.py")["decisions"][0]["decision"] == "Services verify signed tokens locally."

    governed.write({JWT: None})
    assert governed.governing("src/auth.py") == ["0001-jwt"]


def test_confirm_takes_effect_at_once_and_discarding_undoes_it(proposed):
    proposed.why("decision", "confirm", "1")
    assert proposed.jwt()["acceptance"]["via"] == "confirm"
    assert proposed.git("status", "--short") == f"M {JWT}"
    assert proposed.jwt("--at", "HEAD")["authority"] == "candidate"

    proposed.git("checkout", ".")
    assert proposed.jwt()["authority"] == "candidate"


def test_a_discarded_confirm_does_not_bless_a_later_hand_edit(proposed):
    proposed.why("decision", "confirm", "1")
    proposed.commit({JWT: Repo.adr("Proposed", text="Something else.")})

    proposed.edit(JWT, "Proposed", "Accepted")

    assert proposed.jwt()["authority"] == "candidate"


def test_an_event_lapses_for_good_once_a_commit_changes_the_status(proposed):
    proposed.why("decision", "confirm", "1", "--no-edit")
    proposed.edit(JWT, "Proposed", "Rejected")
    proposed.commit()
    proposed.git("revert", "--no-edit", "HEAD")

    assert proposed.jwt()["authority"] == "candidate"


def test_an_event_alone_keeps_its_text_and_scope_until_confirmed_again(proposed):
    proposed.why("decision", "confirm", "1", "--no-edit")
    proposed.commit({JWT: Repo.adr("Proposed", paths=["**"], text="Anything goes."), "src/pay.py": ""})

    row = proposed.jwt()
    assert (row["status"], row["currency"], row["scope"]) == ("proposed", "needs_review", ["src/auth.py"])
    assert "Anything" not in row["decision"]
    assert "+Anything goes." in proposed.why("decision", "show", "1")["changed_since_acceptance"]["text_diff"]

    proposed.why("decision", "confirm", "1", "--no-edit")
    assert proposed.governing("src/pay.py") == ["0001-jwt"]


def test_a_typo_fix_does_not_undo_a_withdrawal(repo):
    repo.commit({"adr/use-postgress.md": Repo.adr("Accepted", "Use Postgress")})
    repo.why("decision", "deprecate", "use-postgress", "--no-edit")

    repo.commit({"adr/use-postgress.md": None, "adr/use-postgres.md": Repo.adr("Accepted", "Use Postgres")})

    assert repo.rows()["use-postgres"]["currency"] == "deprecated"


def test_a_copy_or_a_new_record_at_an_old_path_inherits_nothing(proposed):
    proposed.why("decision", "confirm", "1", "--no-edit")
    proposed.commit({"docs/adr/0002-copy.md": proposed.read(JWT)})
    assert [row["authority"] for row in proposed.rows().values()] == ["accepted", "candidate"]

    proposed.commit({JWT: None})
    proposed.commit({JWT: Repo.adr("Proposed", text="Another idea.")})
    assert [row["authority"] for row in proposed.rows().values()] == ["candidate", "candidate"]


def test_a_record_swapped_for_one_from_the_same_template_inherits_nothing(proposed):
    proposed.why("decision", "confirm", "1", "--no-edit")

    proposed.commit({JWT: None, "docs/adr/0002-kafka.md": Repo.adr("Proposed", "Adopt Kafka", ["src/auth.py"])})

    assert proposed.governing("src/auth.py") == []


def test_at_ignores_later_events_unless_it_is_a_branchs_tip(proposed):
    before = proposed.git("rev-parse", "HEAD")
    proposed.commit({"x": "x"})
    proposed.why("decision", "confirm", "1", "--no-edit")

    assert proposed.governing("src/auth.py", "--at", before) == []
    assert proposed.governing("src/auth.py", "--at", "main") == ["0001-jwt"]


def test_an_accepted_successor_withdraws_and_still_does_once_replaced(governed):
    governed.commit({"docs/adr/0002-b.md": Repo.adr("Accepted\n\nSupersedes [1](0001-jwt.md)")})
    assert (governed.jwt()["status"], governed.jwt()["superseded_by"]) == ("accepted", "0002-b")

    governed.commit(
        {
            "docs/adr/0002-b.md": Repo.adr("Superseded by ADR 3\n\nSupersedes [1](0001-jwt.md)"),
            "docs/adr/0003-c.md": Repo.adr("Accepted"),
        }
    )
    assert ids(governed.why("src/auth.py")["history"]) == ["0001-jwt"]
    assert governed.rows()["0002-b"]["superseded_by"] == "0003-c"


def test_a_proposed_partial_foreign_or_amending_successor_withdraws_nothing(governed):
    claims = [
        "Proposed\n\nSupersedes ADR 1",
        "Accepted\n\nPartially supersedes ADR 1",
        "Accepted\n\nAmends ADR 1",
        "Accepted\n\nSupersedes ADR 1 (section 2 only)",
        "Accepted\n\nSupersedes ADR-1 of the platform repo",
        "Rejected\n\nSupersedes ADR 1",
    ]
    governed.commit({f"docs/adr/001{index}-x.md": Repo.adr(claim) for index, claim in enumerate(claims)})

    assert governed.governing("src/auth.py") == ["0001-jwt"]


def test_a_successor_whose_acceptance_was_reverted_withdraws_nothing(governed):
    governed.commit({"docs/adr/0002-b.md": Repo.adr("Proposed\n\nSupersedes ADR 1")})
    governed.why("decision", "confirm", "2")
    governed.commit()
    governed.git("revert", "--no-edit", "HEAD")

    governed.why("decision", "deprecate", "2")

    assert governed.governing("src/auth.py") == ["0001-jwt"]
