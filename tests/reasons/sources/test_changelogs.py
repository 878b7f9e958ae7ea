import pytest

from gitwhy.reasons.sources.documents import is_changelog
from tests.reasons.asking import FLOOR, LINE, WHY, came_with, merge, texts, told

FIXED = "Fixed bans during outages."
OLD = "## 2.4.0\n\n- Added a cookie jar.\n"


def entries(repo, asked):
    return texts(came_with(repo, "changelog", asked))


def test_an_entry_that_a_commit_added_comes_with_its_lines_and_version(retry):
    retry.commit({"CHANGELOG.md": OLD})
    log = f"## [2.4.1](https://example.com/v2.4.0...v2.4.1)\n\n### Fixed\n\n- Fixed bans\n  during outages.\n\n{OLD}"
    commit = retry.commit({**FLOOR, "CHANGELOG.md": log}, "Floor the delay")

    (entry,) = came_with(retry, "changelog", commit)

    assert (entry["text"], entry["file"], entry["commit"]) == (f"2.4.1: {FIXED}", "CHANGELOG.md", commit)
    assert entry["evidence_refs"][0]["lines"] == [5, 6]


def test_an_unreleased_entry_gets_the_version_that_it_was_released_in(retry):
    retry.commit({"HISTORY.rst": "2.4.0\n-----\n\n- Added a cookie jar.\n"})
    retry.edit("HISTORY.rst", "2.4.0\n", "dev\n---\n\n- Fixed bans during outages.\n\n2.4.0\n")
    commit = retry.commit(FLOOR)

    assert entries(retry, commit) == [FIXED]

    retry.edit("HISTORY.rst", "dev\n---", "2.4.1 (2024-02-01)\n------")
    retry.commit(message="Release")

    assert entries(retry, commit) == [f"2.4.1: {FIXED}"]


def test_an_entry_may_come_from_another_commit_of_the_same_merge(retry):
    retry.commit({"CHANGELOG.md": OLD})
    note = ({"CHANGELOG.md": f"## 2.4.1\n\n- Fixed bans during outages.\n\n{OLD}"}, "Add a note")
    commit, *_ = merge(retry, "Merge pull request #8 from ann/floor\n\nFloor", (FLOOR, "Floor the delay"), note)

    assert entries(retry, commit) == [f"2.4.1: {FIXED}"]


@pytest.mark.parametrize("link", ["(#812)", "([#812](https://github.com/a/b/pull/812))", ":issue:`812`", "GH-812"])
def test_a_later_entry_is_found_by_the_commits_issue(retry, link):
    commit = retry.commit(FLOOR, "Floor the delay\n\nSee #81 for the old way.\n\nFixes #812")
    listed = f"- Added proxies (#8120)\n- Fixed bans during outages {link}\n- Added retries (#81)\n"
    retry.commit({"docs/changes.rst": f"Version 2.4.1\n=====\n\n{listed}"}, "Release")

    (entry,) = came_with(retry, "changelog", commit)

    assert entry["text"].startswith("2.4.1: Fixed bans during outages")
    assert (entry["commit"], entry["evidence_refs"][0]["lines"]) == (None, [5, 5])


def test_a_later_entry_is_found_by_the_commits_id_in_its_own_package(retry):
    commit = retry.commit({"packages/net/retry.js": "export const FLOOR = 7;\n"})
    retry.commit({"packages/net/CHANGELOG.md": f"## 1.1.0\n\n- {commit[:7]}: Fixed bans during outages.\n"})

    assert entries(retry, commit) == [f"1.1.0: {commit[:7]}: {FIXED}"]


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
def test_a_fragment_is_an_entry_even_after_a_release_deleted_it(retry, path, text):
    commit = retry.commit({**FLOOR, path: text})
    retry.commit({path: None, "CHANGELOG.md": "## 2.4.1\n\n- Fixed bans during outages.\n"}, "Release")

    assert entries(retry, commit) == [f"2.4.1: {FIXED}"]


def test_of_a_whole_releases_list_only_the_entry_about_the_commit_comes(retry):
    others = "".join(f"- Added {word} pooling.\n" for word in ("socket", "thread", "buffer", "cookie"))
    related = retry.commit({**FLOOR, "NEWS": f"{others}- The retry delay has a floor.\n"}, "Floor the retry delay")
    unrelated = retry.commit({"src/auth.py": "x = 1\n", "CHANGES.md": others}, "Strip the login")

    assert entries(retry, related) == ["The retry delay has a floor."]
    assert entries(retry, unrelated) == []


def test_the_reasons_in_a_whole_releases_list_are_not_those_of_a_line_that_came_with_it(retry):
    words = ("socket", "thread", "buffer", "cookie", "header", "proxy")
    listed = "".join(f"- Each {word} is pooled, because making a new one was too slow.\n" for word in words)
    retry.commit({**FLOOR, "CHANGES.md": listed}, "Release 2.0")

    assert told(retry, LINE) == []


@pytest.mark.parametrize("before", ["", f"- {WHY} "])
def test_a_contributors_picture_is_never_quoted(retry, before):
    picture = '<img src="https://example.com/ann.png?v=4&s=18" alt="avatar" width="18"/> [Ann](https://example.com/ann)'
    retry.commit({**FLOOR, "CHANGELOG.md": f"## 2.4.1\n\n{before or '- '}{picture}\n"}, "Floor the delay")

    assert "img" not in str(retry.why(LINE)) and "avatar" not in retry.run(LINE).out
    assert told(retry, LINE) == ([WHY] if before else [])


def test_an_old_entry_that_was_wrapped_anew_is_not_the_commits(retry):
    retry.commit({"CHANGELOG.md": "- Added a cookie jar for sessions.\n"})
    commit = retry.commit({**FLOOR, "CHANGELOG.md": "* Added a cookie jar\n  for sessions\n"})

    assert entries(retry, commit) == []


@pytest.mark.parametrize(
    "path", ["src/history.py", "news/views.py", ".changeset/README.md", "vendor/x/CHANGELOG.md", "tests/data/NEWS"]
)
def test_code_and_other_peoples_logs_are_not_changelogs(path):
    assert not is_changelog(path)
