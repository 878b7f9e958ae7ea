import pytest
from gitwhy.tracing.reasons.changelog_entries import is_changelog

FLOOR = {"src/retry.py": "def backoff(delay):\n    return max(delay, 7)\n"}
OLD = "## 2.4.0\n\n- Added a cookie jar.\n"


def test_an_entry_that_a_commit_added_comes_with_its_lines_and_version(repo, ask):
    repo.commit({"CHANGELOG.md": OLD})
    log = f"## [2.4.1](https://example.com/v2.4.0...v2.4.1)\n\n### Fixed\n\n- Fixed bans\n  during outages.\n\n{OLD}"
    commit = repo.commit({**FLOOR, "CHANGELOG.md": log}, "Floor the delay")

    entry = ask.came_with("changelog", commit)

    assert (entry.line, entry.commit) == ("2.4.1: Fixed bans during outages.", commit)
    assert entry.place == ("CHANGELOG.md", repo.git("rev-parse", "HEAD:CHANGELOG.md"), 5, 6)


def test_an_unreleased_entry_gets_the_version_that_it_was_released_in(repo, ask):
    repo.commit({"HISTORY.rst": "2.4.0\n-----\n\n- Added a cookie jar.\n"})
    repo.edit("HISTORY.rst", "2.4.0\n", "dev\n---\n\n- Fixed bans during outages.\n\n2.4.0\n")
    commit = repo.commit(FLOOR)

    assert ask.came_with("changelog", commit).label == ""

    repo.edit("HISTORY.rst", "dev\n---", "2.4.1 (2024-02-01)\n------")
    repo.commit(message="Release")

    assert ask.came_with("changelog", commit).label == "2.4.1"


def test_an_entry_may_come_from_another_commit_of_the_same_merge(repo, ask):
    repo.commit({"CHANGELOG.md": OLD})
    note = ({"CHANGELOG.md": f"## 2.4.1\n\n- Fixed bans during outages.\n\n{OLD}"}, "Add a note")
    commit, _, merge = ask.merge("Merge pull request #8 from ann/floor\n\nFloor", (FLOOR, "Floor the delay"), note)

    entry = ask.came_with("changelog", commit)

    assert (entry.text, entry.commit) == ("Fixed bans during outages.", merge)


@pytest.mark.parametrize("link", ["(#812)", "([#812](https://github.com/a/b/pull/812))", ":issue:`812`", "GH-812"])
def test_a_later_entry_is_found_by_the_commits_issue(repo, ask, link):
    commit = repo.commit(FLOOR, "Floor the delay\n\nSee #81 for the old way.\n\nFixes #812")
    entries = f"- Added proxies (#8120)\n- Fixed bans during outages {link}\n- Added retries (#81)\n"
    repo.commit({"docs/changes.rst": f"Version 2.4.1\n=====\n\n{entries}"}, "Release")

    entry = ask.came_with("changelog", commit)

    assert entry.line.startswith("2.4.1: Fixed bans during outages")
    assert (entry.place.start, entry.place.end) == (5, 5)


def test_a_later_entry_is_found_by_the_commits_id_in_its_own_package(repo, ask):
    commit = repo.commit({"packages/net/retry.js": "export const FLOOR = 7;\n"})
    repo.commit({"packages/net/CHANGELOG.md": f"## 1.1.0\n\n- {commit[:7]}: Fixed bans during outages.\n"})

    assert ask.came_with("changelog", commit).label == "1.1.0"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("newsfragments/812.bugfix", "Fixed bans during outages.\n"),
        ("changelog.d/812.bugfix.rst", "Fixed bans\nduring outages.\n"),
        (".changeset/red-cats-sing.md", '---\n"@acme/net": patch\n---\n\nFixed bans during outages.\n'),
        ("releasenotes/notes/floor-1a2b.yaml", "---\nfixes:\n  - |\n    Fixed bans during outages.\n"),
        (".changes/unreleased/Fixed-1.yaml", "kind: Fixed\nbody: Fixed bans during outages.\ntime: 2024-01-01\n"),
    ],
)
def test_a_fragment_is_an_entry_even_after_a_release_deleted_it(repo, ask, path, text):
    commit = repo.commit({**FLOOR, path: text})
    repo.commit({path: None, "CHANGELOG.md": "## 2.4.1\n\n- Fixed bans during outages.\n"}, "Release")

    assert ask.came_with("changelog", commit).line == "2.4.1: Fixed bans during outages."


def test_of_a_whole_releases_list_only_the_entry_about_the_commit_comes(repo, ask):
    others = "".join(f"- Added {word} pooling.\n" for word in ("socket", "thread", "buffer", "cookie"))
    related = repo.commit({**FLOOR, "NEWS": f"{others}- The retry delay has a floor.\n"}, "Floor the retry delay")
    unrelated = repo.commit({"src/auth.py": "x = 1\n", "CHANGES.md": others}, "Strip the login")

    assert ask.came_with("changelog", related).text == "The retry delay has a floor."
    assert ask.came_with("changelog", unrelated) is None


def test_an_old_entry_that_was_wrapped_anew_is_not_the_commits(repo, ask):
    repo.commit({"CHANGELOG.md": "- Added a cookie jar for sessions.\n"})
    commit = repo.commit({**FLOOR, "CHANGELOG.md": "* Added a cookie jar\n  for sessions\n"})

    assert ask.came_with("changelog", commit) is None


@pytest.mark.parametrize(
    "path", ["src/history.py", "news/views.py", ".changeset/README.md", "vendor/x/CHANGELOG.md", "tests/data/NEWS"]
)
def test_code_and_other_peoples_logs_are_not_changelogs(path):
    assert not is_changelog(path)
