"""Has a release write a repository, and stores it with the release's answers and interface.

    python -m tests.promises.record BIN FOLDER

BIN holds the release's `git-why` and `python`, installed with the `mcp` extra. Run this once for each release, into a
new FOLDER named release-VERSION beside this file. Never run it to make a failing test pass.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.promises import story
from tests.promises.stored import restore, without_folder
from tests.support import Repo, tick

USER = "[user]\nname = Ann Author\nemail = ann@example.com\n[init]\ndefaultBranch = main\n"

# Each session starts from the stored repository, and its commands run in order.
SESSIONS = {
    "records": [
        "decision list --mined",
        "decision list --at HEAD~3",
        "decision show 0001-cookies",
        "decision show 0002-jwt",
        "decision show 0003-postgres",
        "decision show 0006-prix",
        "decision show 0007-labels",
        "decision show 0008-csv",
        "decision show 0009-soap",
        "decision show 0010-orm",
        "decision show 0012-utc",
        "decision triage",
        "episode list --derived",
    ],
    "paths": [
        "src/auth.py",
        "src/orders.sql",
        "src/queue.py",
        "src/stock.py",
        "src/pay.py",
        "src/net",
        "src/net/retry.py:3",
        "src/search.py --full",
        "--target src/auht.py",
        "--target src/auth.py --target src/search.py",
    ],
    "other-questions": [
        "",
        "why are tokens signed",
        "why are tokens signed --target src/auth.py",
        "gateway bans --repo all",
        "--id 0002-jwt",
        "review main --fail-on governed",
    ],
    "upkeep": [
        "doctor",
        "init --push",
        "sync",
        "refresh",
        "workspace list",
        "workspace remove shop",
        "init --uninstall",
    ],
    "writing": [
        "decision confirm 0011-passkeys --scope src/cart.py -m Agreed",
        "decision supersede 0002-jwt 0011-passkeys --no-edit",
        "decision deprecate 0004-queue",
        "decision new Use Redis --scope src/cart.py",
        "episode add Outage --path src/net --date 2024-02-03",
        "sync",
    ],
}
ON_THE_BRANCH = ["review main", "review main --staged"]


def main(programs, target):
    for name in [name for name in os.environ if name.startswith(("GIT", "XDG_", "CI_"))]:
        del os.environ[name]
    os.environ["GIT_CONFIG_NOSYSTEM"] = "1"
    (target / "answers").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        _write_repository(programs, _fresh_home(Path(temporary, "story")), target)
        for name, commands in [*SESSIONS.items(), ("review", ON_THE_BRANCH)]:
            folder = _fresh_home(Path(temporary, name))
            branch = "rework" if commands is ON_THE_BRANCH else "main"
            text = json.dumps(_session(programs, folder, target, branch, commands), indent=1, ensure_ascii=False)
            (target / "answers" / f"{name}.json").write_text(without_folder(text, folder) + "\n", encoding="utf-8")
    listing = subprocess.check_output([programs / "python", "-P", Path(__file__).with_name("interface.py")])
    (target / "interface.txt").write_bytes(listing)


def _fresh_home(folder):
    folder.mkdir()
    (folder / ".gitconfig").write_text(USER)
    os.environ["HOME"] = str(folder)
    os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = "2024-01-01T00:00:00+0000"
    return folder


def _run(programs, repo, *args):
    tick()
    done = subprocess.run([programs / "git-why", "--json", *args], cwd=repo.path, capture_output=True)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def _write_repository(programs, folder, target):
    remote, repo = Repo.create(folder / "shop.git", "--bare"), Repo.create(folder / "shop")

    def why(*args):
        return _run(programs, repo, *args)[1]

    story.tell(repo, why)
    repo.git("remote", "add", "origin", "../shop.git")
    repo.git("push", "--quiet", "--set-upstream", "origin", "main", "rework")
    hooks = repo.path / ".git" / "hooks"
    # The user has a hook in shell, which ours joins, and one in Python, which ours calls.
    for name, text in (("post-merge", "#!/bin/sh\necho merged\n"), ("post-rewrite", "#!/usr/bin/env python3\n")):
        (hooks / name).write_text(text)
        (hooks / name).chmod(0o755)
    why("init", "--push")
    why("sync")
    why("workspace", "add", ".")
    stream = subprocess.check_output(["git", "fast-export", "--all"], cwd=remote.path)
    (target / "history.fast-export").write_bytes(stream)
    shutil.copytree(hooks, target / "hooks", ignore=shutil.ignore_patterns("*.sample"))
    shutil.copy(repo.path / ".git" / "config", target / "config")
    added = (folder / ".gitconfig").read_text().removeprefix(USER)
    (target / "global-config").write_text(without_folder(added, folder))


def _session(programs, folder, target, branch, commands):
    repo = restore(folder, target)
    repo.git("switch", "--quiet", branch)
    steps = []
    for command in commands:
        status, answer = _run(programs, repo, *shlex.split(command))
        steps.append({"command": command, "status": status, "answer": answer})
    return {"branch": branch, "steps": steps}


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute())
