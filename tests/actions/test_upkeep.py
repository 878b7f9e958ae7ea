import os
import shutil
import sys
import time

import pytest
import yaml

from tests.support import ROOT, Repo


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Puts a git-why on PATH that only logs its arguments. Calling the fixture waits for so many lines."""
    shim = Repo(tmp_path / "bin")
    shim.write({"git-why": '#!/bin/sh\necho "$*" >>"$0.log"\necho noise\nexit 1\n', "git-why.log": ""})
    (shim.path / "git-why").chmod(0o755)
    monkeypatch.setenv("PATH", f"{shim.path}{os.pathsep}{os.environ['PATH']}")

    def wait_for(count):
        for _ in range(400):
            if len(lines := shim.read("git-why.log").splitlines()) >= count:
                break
            time.sleep(0.025)
        return lines

    return wait_for


def script(repo, path, text):
    repo.write({path: text})
    (repo.path / path).chmod(0o755)


def snapshot(repo):
    files = [
        *repo.path.glob(".git/hooks/*"),
        *repo.path.glob(".h*/**/*"),
        repo.path / ".git/config",
        repo.path / ".git/info/exclude",
    ]
    return {file: (file.read_bytes(), file.stat().st_mode) for file in files if file.is_file()}


def test_the_shipped_hooks_are_installed_once_and_removed_without_trace(team):
    ann = team[0]
    before = snapshot(ann)

    ann.why("init", "--push")
    installed = snapshot(ann)
    ann.why("init", "--push")

    assert snapshot(ann) == installed
    assert all(
        (ann.path / ".git/hooks" / hook.name).read_bytes() == hook.read_bytes() for hook in (ROOT / "hooks").iterdir()
    )
    ann.why("sync")
    ann.why("init", "--uninstall")
    assert snapshot(ann) == before


@pytest.mark.parametrize("folder", [".git/hooks", ".hooks"])
@pytest.mark.parametrize(
    "text", ["#!/bin/sh\nset -eu\ntouch .git/ran\nexit 0\n", f"#!{sys.executable}\nopen('.git/ran', 'w')\n"]
)
def test_the_users_hook_keeps_running_beside_ours(proposed, calls, folder, text):
    script(proposed, f"{folder}/post-commit", text)
    proposed.git("config", "core.hooksPath", folder)
    before, status = snapshot(proposed), proposed.git("status", "--short", "-uall")

    proposed.why("init")
    assert proposed.git("status", "--short", "-uall") == status
    assert proposed.git("commit", "--quiet", "--allow-empty", "-m", "x") == ""

    assert (proposed.path / ".git/ran").exists()
    assert calls(1) == ["refresh --quiet"]
    proposed.why("init", "--uninstall")
    assert snapshot(proposed) == before


def test_a_tracked_hook_is_left_alone(proposed):
    script(proposed, ".husky/post-commit", "#!/bin/sh\n")
    proposed.commit()
    proposed.git("config", "core.hooksPath", ".husky")

    hook = proposed.why("init")["hooks"][0]

    assert (hook["state"], proposed.git("status", "--short")) == ("skipped", "")
    assert "git why refresh --background" in hook["reason"]


def test_huskys_generated_stub_still_reaches_the_teams_hook(proposed, calls):
    script(proposed, ".husky/_/post-commit", '#!/usr/bin/env sh\n. "$(dirname "$0")/h"')
    proposed.commit(
        {
            ".husky/_/.gitignore": "*",
            ".husky/_/h": 'sh -e ".husky/$(basename "$0")"; exit $?',
            ".husky/post-commit": "touch .git/ran",
        }
    )
    proposed.git("config", "core.hooksPath", ".husky/_")

    proposed.why("init")
    proposed.commit()

    assert (proposed.path / ".git/ran").exists()
    assert calls(1) == ["refresh --quiet"]


def test_a_long_rebase_in_a_linked_worktree_refreshes_once(proposed, calls, tmp_path):
    proposed.git("worktree", "add", "-b", "side", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    for number in range(100):
        linked.commit({"n": str(number)})
    proposed.commit({"other": "x"})
    linked.why("init")

    linked.git("rebase", "main")

    assert calls(1) == ["refresh --quiet"]


def test_commits_succeed_quietly_once_git_why_is_gone(proposed, tmp_path, monkeypatch):
    proposed.why("init")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    assert os.popen(f"git -C {proposed.path} commit --quiet --allow-empty -m x 2>&1 && echo fine").read() == "fine\n"


def test_a_push_sends_the_events_and_succeeds_when_they_are_refused(team):
    ann, _, remote = team
    ann.why("init", "--push")
    ann.write({".git/hooks/post-commit": None})
    ann.why("decision", "confirm", "1")
    ann.commit()
    ann.git("push")
    assert len(remote.notes()) == 1

    script(remote, "hooks/update", '#!/bin/sh\n[ "$1" != refs/notes/gitwhy ]\n')
    ann.why("decision", "deprecate", "1")
    head = ann.commit()
    ann.git("push")
    assert (remote.git("rev-parse", "main"), len(remote.notes())) == (head, 1)


def test_the_pre_commit_frameworks_entries_work(governed):
    refresh, review = (
        hook["entry"].split()[1:] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    )

    assert governed.run(*refresh) == (0, "", "")
    for _ in range(600):
        if found := list(governed.path.glob(".git/gitwhy/*.sqlite")):
            break
        time.sleep(0.05)
    governed.why("refresh")

    assert found
    assert governed.run(*review).out.startswith("No decision covers this change")


def test_doctor_names_each_problem_with_its_remedy(governed, tmp_path):
    governed.why("init")
    assert governed.why("doctor") == {"findings": []}
    governed.why("init", "--uninstall")
    governed.commit({"docs/adr/0002-a.md": Repo.adr("Baking", paths=["nowhere/"], text="See [this](0009-gone.md).")})
    clone = governed.clone(tmp_path / "clone", "--depth=1")
    clone.why("episode", "add", "x", "--path", "src")

    findings = clone.why("doctor", status=1)["findings"]

    assert [finding["kind"] for finding in findings] == [
        "unreadable_status",
        "dead_scope",
        "broken_link",
        "unsynced_notes",
        "shallow_clone",
        "missing_hook",
    ]
    assert all(finding["remedy"] for finding in findings)
