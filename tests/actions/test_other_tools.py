"""Living beside the user's own hooks, refspecs, remotes and settings."""

import os
import shutil
import subprocess

import pytest

from tests.support import Repo


def executable(repo, name, text):
    repo.write({name: text})
    (repo.path / name).chmod(0o755)


def test_a_hook_that_acts_on_its_own_name_runs_as_before(governed):
    executable(governed, ".git/dispatch", '#!/bin/sh\nbasename "$0" >> .git/ran\n')
    (governed.path / ".git/hooks/post-commit").symlink_to("../dispatch")

    hook = governed.why("init")["hooks"][0]
    governed.commit()

    assert (hook["state"], governed.read(".git/ran")) == ("skipped", "post-commit\n")


def test_such_a_hook_that_was_set_aside_is_put_back(governed):
    executable(governed, ".git/dispatch", "#!/bin/sh\ntrue\n")
    (governed.path / ".git/hooks/post-commit").symlink_to("../dispatch")
    governed.why("init")
    executable(governed, ".git/dispatch", '#!/bin/sh\necho "$0"\n')

    governed.why("init")

    assert (governed.path / ".git/hooks/post-commit").is_symlink()


def test_only_a_push_that_really_happens_publishes_acceptances(team):
    ann, _, remote = team
    executable(ann, ".git/hooks/pre-push", "#!/bin/sh\ncat > .git/pushed\nexec test ! -e .git/refuse\n")
    ann.why("init", "--push")
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.git("-c", "core.hooksPath=/dev/null", "commit", "--allow-empty", "-m", "Work")

    ann.git("push", "--dry-run")
    ann.git("push", "-vn")
    ann.write({".git/refuse": ""})
    ann.git("push", check=False)
    assert remote.notes() == set()

    ann.write({".git/refuse": None})
    ann.git("push")
    assert len(remote.notes()) == 1
    assert "refs/heads/main" in ann.read(".git/pushed")


def test_under_a_hook_manager_a_dry_run_publishes_nothing_and_init_still_finds_our_hook(team):
    ann, _, remote = team
    ann.why("init", "--push")
    # As `pre-commit install -t pre-push` leaves it: our hook is renamed, and is run by a child of a new one.
    hook = ann.path / ".git/hooks/pre-push"
    ours = hook.rename(f"{hook}.legacy")
    manager = '#!/bin/sh\nsh -c \'"$0" "$@"; exit $?\' "$0.legacy" "$@"\nexit $?\n'
    executable(ann, hook, manager)
    ann.why("init", "--push")
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.git("-c", "core.hooksPath=/dev/null", "commit", "--allow-empty", "-m", "Work")

    ann.git("push", "--dry-run")
    assert remote.notes() == set()
    ann.git("push")
    assert len(remote.notes()) == 1

    ann.why("init", "--uninstall")
    assert (hook.read_text(), ours.exists()) == (manager, False)


@pytest.mark.parametrize("options", [(), ("--prune",)])
def test_the_users_own_refspec_for_notes_loses_no_event(team, options):
    ann, bob, remote = team
    if not options:
        bob.why("episode", "add", "An outage", "--path", "src/auth.py")
        bob.why("sync")
    ann.git("config", "--add", "remote.origin.fetch", "+refs/notes/*:refs/notes/*")
    ann.why("decision", "confirm", "1", "--no-edit")

    ann.git("fetch", *options)

    assert ann.governing("src/auth.py") == ["0001-jwt"]
    assert ann.why("sync")["sent"] == 1
    assert ann.notes() == remote.notes()


def test_sync_brings_the_events_that_a_fetch_left_out_of_a_blobless_clone(approvers, tmp_path):
    ann, _, remote = approvers
    remote.git("config", "uploadpack.allowFilter", "true")
    blobless = remote.clone(tmp_path / "blobless", "--filter=blob:none")
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")
    blobless.why("init")
    blobless.git("fetch")
    assert any("git why sync" in warning for warning in blobless.why("src/auth.py")["warnings"])

    blobless.why("sync")

    assert blobless.governing("src/auth.py") == ["0001-jwt"]


def test_fetched_acceptances_outlast_a_remotes_name(approvers):
    ann, bob, _ = approvers
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")
    bob.why("init")
    bob.git("fetch")

    bob.git("remote", "rename", "origin", "upstream")

    assert bob.governing("src/auth.py") == ["0001-jwt"]
    assert bob.why("sync")["sent"] == 0


def test_with_hooks_turned_off_init_sets_up_the_rest(team):
    ann, _, _ = team
    ann.git("config", "core.hooksPath", os.devnull)

    done = ann.why("init")

    assert ({hook["state"] for hook in done["hooks"]}, done["remotes"]) == ({"skipped"}, ["origin"])


def test_a_cherry_pick_of_many_commits_starts_one_refresh(governed, tmp_path, monkeypatch):
    governed.git("switch", "-c", "topic")
    for number in range(5):
        governed.commit({f"file{number}": "x"})
    governed.git("switch", "main")
    governed.why("init")
    # In the foreground, so that every start has been counted when git ends.
    governed.edit(".git/hooks/post-commit", "git-why refresh --quiet &", "echo >> .git/refreshes")

    governed.git("cherry-pick", "main..topic")

    assert governed.read(".git/refreshes") == "\n"


def test_git_is_used_as_git_would_use_itself(proposed, monkeypatch):
    proposed.commit({"HEAD": "a file\n"})
    proposed.git("config", "--global", "--unset", "user.email")
    monkeypatch.setenv("EMAIL", "ann@example.org")
    monkeypatch.setenv("GIT_TRACE", "1")

    (row,) = proposed.why("decision", "confirm", "1", "--no-edit")["decisions"]

    assert row["acceptance"]["email"] == "ann@example.org"
    assert proposed.why(row["evidence_refs"][0]["id"])["mode"] == "reference"
    monkeypatch.chdir(proposed.path.parent)
    assert "is not in a git repository" in Repo(proposed.path.parent).refused("src/auth.py")


@pytest.mark.parametrize("typed", ["link.py", "lib/auth.py", "SRC/Auth.py"])
@pytest.mark.parametrize("at", [(), ("--at", "HEAD")])
def test_a_link_or_another_letter_case_is_answered_for_the_real_file(governed, typed, at):
    (governed.path / "link.py").symlink_to("src/auth.py")
    (governed.path / "lib").symlink_to("src")
    governed.commit()
    governed.git("config", "core.ignoreCase", "true")

    answer = governed.why(typed, *at)

    assert (answer["path"], len(answer["decisions"])) == ("src/auth.py", 1)
    assert answer["warnings"] == [f"{typed} is src/auth.py, which this answer is about"]


@pytest.mark.skipif(not shutil.which("fish"), reason="needs fish")
def test_fish_completes_after_an_option_of_gits_own(governed):
    script = "git-why completion fish | source; complete -C 'git -C . why decision conf'"

    done = subprocess.run(["fish", "-c", script], cwd=governed.path, capture_output=True, text=True)

    assert "confirm" in done.stdout.split()


@pytest.mark.skipif(not shutil.which("zsh"), reason="needs zsh")
def test_the_function_that_gits_own_zsh_completion_calls_offers_the_words(governed):
    stand_ins = "compdef() { : }; compadd() { print -l ${(P)2} }"
    script = (
        f'{stand_ins}; eval "$(git-why completion zsh)"; LBUFFER="git -C . why decision conf"; emulate ksh -c _git_why'
    )

    assert (
        subprocess.run(["zsh", "-c", script], cwd=governed.path, capture_output=True, text=True).stdout == "confirm\n"
    )
