"""The cases of the record, reference and forge views that the snapshots' repository doesn't have."""

from tests.support import Repo


def test_an_empty_list_says_how_to_start(repo):
    repo.commit({"a.py": ""})

    assert "git why decision new" in repo.run("decision", "list").out


def test_a_narrow_terminal_loses_the_title_and_keeps_the_id(governed, monkeypatch):
    governed.move(Repo.JWT, f"docs/adr/0001-{'long-' * 16}name.md")

    assert governed.run("decision", "list").out == f"in force  0001-{'long-' * 16}name\n"


def test_confirming_a_record_with_no_scope_says_that_it_governs_nothing(repo):
    repo.commit({Repo.JWT: Repo.adr("Proposed")})

    assert "Names no files, so it governs none yet\n  0001-jwt\n" in repo.run("decision", "confirm", "0001-jwt").out


def test_a_record_edited_since_acceptance_is_shown_with_the_edit(proposed):
    proposed.why("decision", "confirm", "0001-jwt", "--no-edit")
    proposed.commit({Repo.JWT: proposed.read(Repo.JWT).replace("locally", "remotely"), "src/auth.py": None})

    shown = proposed.run("decision", "show", "0001-jwt").out

    assert "src/auth.py  gone" in shown
    assert "+Services verify signed tokens remotely." in shown


def test_evidence_is_headed_by_its_commit_its_lines_or_the_notes_ref(governed):
    governed.commit({"src/auth.py": "# Expire tokens early because\n# the clocks drift.\n"})
    governed.why("episode", "add", "Tokens leaked", "--path", "src/auth.py")
    answer = governed.why("src/auth.py", "--full")
    created, episode = answer["origin_story"]["created"], answer["episodes"][0]

    def heading(row):
        return governed.run(row["evidence_refs"][0]["id"]).out.splitlines()[0].partition(": ")[2]

    assert heading(created) == f"commit {created['commit']}"
    assert heading(answer["code_rationale"][0]) == "src/auth.py:1-2"
    assert heading(episode) == "a git note in refs/notes/gitwhy"


def test_a_comment_lists_ten_decisions_and_four_files_and_counts_the_rest(repo):
    files = [f"src/{name}.py" for name in "abcdef"]
    records = {f"docs/adr/{n:04}-rule.md": Repo.adr("Accepted", f"Rule {n}", ["src/"]) for n in range(1, 13)}
    base = repo.commit({name: Repo.lines("x") for name in files} | records)
    repo.commit({name: Repo.lines("x", 21) for name in files})

    comment = repo.run("review", base, "--format", "markdown").out

    assert comment.count("`src/d.py` and 2 more.") == 10
    assert "- and 2 more, which `git why review` lists" in comment


def test_a_comment_on_a_change_that_no_decision_touches_is_its_verdict_alone(governed):
    governed.commit({"src/pay.py": ""})

    assert governed.run("review", "HEAD~", "--format", "markdown").out.splitlines()[1:] == [
        "### git why: no decision covers this change",
        "",
        "<!-- gitwhy-nothing-to-say -->",
    ]
