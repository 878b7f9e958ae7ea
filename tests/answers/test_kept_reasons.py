"""What came with a commit is kept between questions, for only as long as it is true."""


def came_with(repo, commit):
    return {each["kind"]: each["text"] for each in repo.why(commit)["commit"]["came_with"]}


def test_a_commit_gains_its_merge_once_it_is_merged(repo):
    repo.commit({"retry.py": "DELAY = 1\n"})
    repo.why("retry.py")
    repo.git("switch", "--create", "floor")
    commit = repo.commit({"retry.py": "DELAY = 7\n"}, message="Floor the delay")
    assert came_with(repo, commit) == {}
    repo.git("switch", "-")
    repo.why("retry.py")

    repo.git("merge", "--no-ff", "floor", "--message", "Merge pull request #12 from a/floor\n\nStop the bans")

    assert came_with(repo, commit) == {"merge": "#12: Stop the bans"}


def test_a_commit_gains_a_later_changelog_entry_that_names_its_issue(repo):
    commit = repo.commit({"retry.py": "DELAY = 7\n"}, message="Floor the delay (#812)")
    assert came_with(repo, commit) == {}
    repo.commit({"other.py": "x = 1\n"})
    assert came_with(repo, commit) == {}

    repo.commit({"CHANGELOG.md": "# 2.4.1\n\n- Fixed bans during outages. (#812)\n"})

    assert "Fixed bans during outages" in came_with(repo, commit)["changelog"]
