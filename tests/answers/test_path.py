from tests.support import Repo, ids


def test_the_lanes_keep_rulings_apart(rich):
    answer = rich.why("src/auth.py")

    assert [ids(answer[lane]) for lane in ("decisions", "candidates", "history")] == [
        ["0001-jwt"],
        ["0003-mtls"],
        ["0002-cookies"],
    ]
    assert "bind nobody" in answer["candidates_note"]
    assert "git_archaeology" not in answer
    assert answer["alignment"] == {
        "score": "high", "governing_count": 3, "active_count": 1, "deprecated_count": 1, "uncheckable_count": 0,
        "candidate_count": 1, "stale_count": 0, "sibling_coverage": 0,
    }  # fmt: skip
    assert rich.why("src/pay.py")["alignment"]["sibling_coverage"] == 0.5


def test_the_text_view_leads_with_the_verdict(governed):
    row = governed.jwt()

    assert (
        governed.run("src/auth.py").out
        == f"""\
src/auth.py is governed by 1 decision

  0001-jwt  Use JWT{"active":>81}
    Services verify signed tokens locally.
    Accepted by Ann Author on 2024-01-01 in {row["acceptance"]["commit"][:7]}. The code that it covered at acceptance is
    unchanged.
    docs/adr/0001-jwt.md · its scope lists this path

Origin
  Created on 2024-01-01 by Ann Author: "Add the code".
"""
    )


def test_decisions_are_ranked_by_specificity_and_then_capped(repo):
    scopes = [*["**"] * 9, "src/", "src/a/*.py", "src/a/b.py"]
    repo.commit(
        {f"adr/{number:04}-x.md": Repo.adr("Accepted", paths=[scope]) for number, scope in enumerate(scopes, 1)}
        | {"src/a/b.py": ""}
    )

    answer = repo.why("src/a/b.py")

    assert ids(answer["decisions"])[:4] == ["0012-x", "0011-x", "0010-x", "0001-x"]
    assert (len(answer["decisions"]), answer["decisions_total"], answer["decisions_omitted"]) == (8, 12, 4)
    assert ["still_true" in row for row in answer["decisions"]] == [True, *[False] * 7]
    assert len(repo.why("src/a/b.py", "--full")["decisions"]) == 12


def test_folders_deleted_files_typos_and_old_revisions(governed):
    assert governed.governing("src") == governed.governing(".") == ["0001-jwt"]
    assert governed.why("src/atuh.py")["did_you_mean"][0] == "src/auth.py"
    governed.commit({"src/pay.py": None}, "Drop payments")

    deleted = governed.why("src/pay.py")

    assert (deleted["exists"], deleted["origin_story"]["created"]["subject"]) == (False, "Add the code")
    assert governed.why("src/pay.py", "--at", "HEAD~1")["exists"]
    assert governed.governing("src/auth.py", "--at", "HEAD~2") == []


def test_several_targets_each_get_their_context(rich):
    answer = rich.why("src/pay.py", "src/auth.py")

    assert answer["answer_basis"] == "decision"
    assert {
        path: (ids(each["governing_decisions"]), "git_archaeology" in each)
        for path, each in answer["target_context"].items()
    } == {
        "src/pay.py": ([], True),
        "src/auth.py": (["0001-jwt"], False),
    }


def test_two_rows_on_one_piece_of_evidence_share_its_id_and_it_is_quoted_once(rich):
    answer = rich.why("src/poll.py")

    assert answer["candidates"][1]["evidence_refs"] == answer["code_rationale"][0]["evidence_refs"]
    assert rich.run("src/poll.py").out.count("the vendor has no webhooks") == 1


def test_the_dashboard_counts_by_acceptance_and_ends_each_section_with_a_command(rich):
    rich.write({"docs/adr/0004-new.md": Repo.adr("Accepted")})

    assert rich.why()["counts"] == {"active": 1, "needs_review": 0, "uncheckable": 0, "proposed": 2, "withdrawn": 1}
    assert all("→ git why" in part.splitlines()[-1] for part in rich.run().out.split("\n\n")[1:])
