import pytest

from tests.support import Repo, subjects

WHY = "The handler was doing too much, so that nothing could be tested alone."


def test_a_file_renamed_twice_has_its_first_creation_as_origin(repo):
    first = repo.commit({"a.py": Repo.lines("a")}, f"Move login out\n\n{WHY}\n\nSigned-off-by: Ann <ann@example.com>")
    repo.move("a.py", "b.py")
    repo.move("b.py", "src/c.py")
    repo.commit({"a.py": "other = 1\n", "copy.py": Repo.lines("a")}, "Reuse the name")

    story = repo.why("src/c.py")["origin_story"]

    assert (story["created"]["commit"], story["created"]["reason"]) == (first, WHY)
    assert (story["former_paths"], story["commit_count"]) == (["b.py", "a.py"], 3)
    assert WHY in story["summary"]
    assert [repo.why(path)["origin_story"]["commit_count"] for path in ("a.py", "copy.py")] == [1, 1]


def test_an_edit_to_the_old_name_on_a_side_branch_belongs_to_the_file(repo):
    repo.commit({"a.py": Repo.lines("a")})
    repo.git("branch", "side")
    repo.move("a.py", "b.py")
    repo.git("switch", "side")
    repo.commit({"a.py": Repo.lines("a", 21)}, f"Extend\n\n{WHY}")
    repo.git("switch", "main")
    repo.git("merge", "--no-edit", "side")

    assert "Extend" in subjects(repo.why("b.py")["git_archaeology"]["file_commits"])


def test_a_folder_is_followed_through_its_rename(repo):
    repo.commit({"old/a.py": Repo.lines("a"), "old/b.py": Repo.lines("b")}, "Start")
    repo.move("old", "new")

    story = repo.why("new/")["origin_story"]

    assert (story["created"]["subject"], story["former_paths"]) == ("Start", ["old"])


def test_a_shallow_clone_never_passes_its_boundary_off_as_an_origin(governed, tmp_path):
    governed.commit({"src/auth.py": Repo.lines("auth", 21)})

    answer = governed.clone(tmp_path / "shallow", "--depth=1").why("src/auth.py")

    row = answer["decisions"][0]
    assert (answer["origin_story"]["created"], row["acceptance"]["by"], row["acceptance"]["at"], row["staleness"]) == (
        None,
    ) * 4
    assert "shallow" in answer["warnings"][0]


def test_deepening_a_clone_is_noticed(governed, tmp_path):
    clone = governed.clone(tmp_path / "shallow", "--depth=1")
    clone.why("refresh")
    clone.git("fetch", "--unshallow")

    assert clone.why("src/auth.py") == governed.why("src/auth.py")


def test_one_author_under_two_addresses_is_one(repo):
    repo.commit({"a.py": "1\n"})
    repo.commit({"a.py": "2\n"}, "Change", "--author=annie <old@example.com>")
    assert len(repo.why("a.py")["origin_story"]["authors"]) == 2

    repo.commit({".mailmap": "Ann Author <ann@example.com> <old@example.com>\n"})

    assert repo.why("a.py")["origin_story"]["authors"] == ["Ann Author"]


@pytest.mark.parametrize(
    "subject", ["Fix typo", "Add BOM", "Bump left-pad from 1.0 to 1.1", "Run black", "style: indent", "Release 1.2.0"]
)
def test_a_chore_is_never_offered_as_a_reason(repo, subject):
    repo.commit({"a.py": "1\n"}, "Start")
    repo.commit({"a.py": Repo.lines("a", 90)}, f"{subject}\n\n{WHY}")

    assert subject not in str(repo.why("a.py")["git_archaeology"])


def test_bots_and_ignored_revisions_are_not_significant_and_a_rewrite_is(repo):
    repo.commit({"a.py": "1\n"}, "Start")
    repo.commit({"a.py": "2\n"}, f"Automated\n\n{WHY}", "--author=helper[bot] <bot@example.com>")
    ignored = repo.commit({"a.py": "3\n"}, f"Tidy\n\n{WHY}")
    repo.commit({"a.py": Repo.lines("a", 90), ".git-blame-ignore-revs": f"# tidy\n{ignored}\n"}, "New parser")

    assert subjects(repo.why("a.py", "--full")["git_archaeology"]["file_commits"]) == ["New parser", "Start"]


def test_archaeology_has_three_layers_and_no_commit_twice(repo):
    repo.commit({"src/cache.py": "1\n", "lib/cache.py": "other\n"}, "Start")
    repo.commit({"src/cache.py": "2\n"}, "Tweak")
    repo.commit({"b.py": "1\n"}, "Stop calling src/cache.py on start-up")
    repo.commit({"b.py": "2\n"}, "Mention cache.py, which could be either")

    dug = repo.why("src/cache.py")["git_archaeology"]

    assert [subjects(dug[layer]) for layer in ("file_commits", "cross_references", "git_log")] == [
        ["Tweak"],
        ["Stop calling src/cache.py on start-up"],
        ["Start"],
    ]


def test_lines_look_past_reformatting_and_a_missing_ignore_file(repo):
    repo.commit({"a.py": "first = 1\n"}, "Start")
    repo.commit(
        {"a.py": "first = 1\n# Three, because the gateway drops the fourth try.\nretries = dict(most='three')\n"},
        "Limit retries",
    )
    repo.commit(
        {"a.py": 'first = 1\n# Three, because the gateway drops the fourth try.\nretries = dict( most="three" )\n'},
        "Run black",
    )
    repo.git("config", "blame.ignoreRevsFile", "missing-file")
    repo.write({"a.py": "new = 0\n" + repo.read("a.py")})

    lines = repo.why("a.py:4-9")["lines"]

    assert (lines["start"], lines["end"], subjects(lines["commits"])) == (4, 4, ["Limit retries"])
    assert lines["comments"][0]["line"] == 3
    assert "has 4 lines" in repo.refused("a.py:7")
    repo.refused("a.py:3-2")


@pytest.mark.parametrize("path", ["with space.py", "café/é.py", "app/[id].py", "a*.py", "-dash.py", ":colon.py"])
def test_a_path_is_taken_literally_and_printed_unescaped(repo, path):
    repo.commit({"ab.py": "x\n", "app/i.py": "y\n"}, "Others")
    repo.commit({path: "z\n"}, "This one")

    answer = repo.why("--", f"{path}:1")

    assert (answer["path"], answer["origin_story"]["commit_count"], subjects(answer["lines"]["commits"])) == (
        path,
        1,
        ["This one"],
    )
    assert repo.run("--", path).out.startswith(path)
