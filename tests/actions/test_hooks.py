"""Where hooks may be written. test_upkeep.py runs them."""

from tests.support import ROOT


def states(repo, *options):
    return {hook["name"]: (hook["state"], hook["reason"]) for hook in repo.why("init", *options)["hooks"]}


def test_the_block_of_another_version_is_replaced_where_it_stands(repo):
    repo.write({".git/hooks/post-commit": "#!/bin/sh\nbefore\n# >>> gitwhy >>>\nold\n# <<< gitwhy <<<\nafter\n"})
    block = (ROOT / "hooks" / "post-commit").read_text().split("\n", 2)[2]

    repo.why("init")

    assert repo.read(".git/hooks/post-commit") == f"#!/bin/sh\nbefore\n{block}after\n"


def test_hooks_that_other_repositories_share_are_left_alone(repo, sealed):
    repo.git("config", "--global", "core.hooksPath", sealed / "hooks")

    state, reason = states(repo, "--push")["pre-push"]

    assert (state, (sealed / "hooks").exists()) == ("skipped", False)
    assert "global core.hooksPath" in reason
    assert "git why sync" in reason


def test_no_hook_is_written_through_a_link_in_the_working_tree(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (repo.path / "hooks").symlink_to(tmp_path / "outside")
    repo.git("config", "core.hooksPath", "hooks")

    assert "symbolic link" in states(repo)["post-commit"][1]
    assert list((tmp_path / "outside").iterdir()) == []


def test_hooks_in_the_working_tree_are_hidden_from_git_until_they_are_removed(repo):
    repo.git("config", "core.hooksPath", "hooks")
    excluded = repo.read(".git/info/exclude")

    assert states(repo)["post-commit"] == ("installed", "")
    assert repo.git("status", "--porcelain") == ""
    assert states(repo, "--uninstall")["pre-push"] == ("absent", "")
    assert repo.read(".git/info/exclude") == excluded
