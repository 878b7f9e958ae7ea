"""What people see: every text view of the stored shop repository, held to a transcript in snapshots/.

After changing a view on purpose, rewrite the transcripts and read their diff:

    UPDATE_SNAPSHOTS=1 pytest tests/cli/test_snapshots.py

A new view needs one more line in `SESSIONS`. `tests/promises/story.py` tells what the repository holds.
"""

import os
import shlex
from pathlib import Path

import pytest

from tests.promises.stored import restore, without_folder

SNAPSHOTS = Path(__file__).with_name("snapshots")

# Each session starts from the stored repository, and its commands run in order.
SESSIONS = {
    "path-file": [
        "git why src/auth.py",
        "git why src/orders.sql",
        "git why src/stock.py",
        "git why src/pay.py",
        "git why src/search.py",
        "git why src/cart.py --full",
        "git why src/auth.py --at HEAD~4",
    ],
    "path-folder": ["git why src/net", "git why src"],
    "path-lines": ["git why src/net/retry.py:3", "git why src/auth.py:5-10"],
    "path-symbol": ["git why src/net/retry.py:backoff", "git why src/auth.py:10 --symbol --full"],
    "commit": ["git why bc2b650", "git why HEAD"],
    "path-several": ["git why --target src/auth.py --target src/search.py"],
    "path-missing": ["git why --target src/auht.py", "git why --target login.py"],
    "search": [
        "git why why are tokens signed",
        "git why gateway bans --target src/net/retry.py",
        "git why gateway bans --repo all",
        "git why zeppelins",
    ],
    "dashboard": ["git why", "git why --at HEAD~9"],
    "reference": ["git why --id 0002-jwt", "git why --id 0007-labels"],
    "review": [
        "git why review main",
        "git switch rework",
        "git why review main",
        "git why review main --format markdown",
        "git why review main --format github --fail-on stale",
    ],
    "decision-list": ["git why decision list", "git why decision list --mined"],
    "decision-show": [
        "git why decision show 0001-cookies",
        "git why decision show 0002-jwt",
        "git why decision show 0003-postgres",
        "git why decision show 0011-passkeys",
    ],
    "decision-write": [
        "git why decision new Use Redis --scope src/cart.py",
        "git why decision confirm 0011-passkeys -m Agreed",
        "git why decision confirm 0003-postgres",
        "git why decision supersede 0002-jwt 0011-passkeys --no-edit",
        "git why decision deprecate 0004-queue",
        "git why decision dismiss cand_175b73430529",
    ],
    "decision-scope": ["git why decision scope", "git why decision scope 0013-stock --pick src/stock.py"],
    "episode": [
        "git why episode add 'The gateway was down' --path src/net --date 2024-02-03",
        "git why episode list",
        "git why episode list --derived",
    ],
    "doctor": [
        "git why doctor",
        "git why init --uninstall",
        "git rm -q src/menu.py",
        "git commit -qm Drop",
        "git why doctor",
    ],
    "init": ["git why init", "git why init --uninstall", "git why init --push"],
    "sync": [
        "git why sync",
        "git why episode add Outage --path src --date 2024-02-03",
        "git why sync --fetch-only",
        "git why sync",
    ],
    "workspace": [
        "git why workspace list",
        "git why workspace add ../shop.git --name mirror",
        "git why workspace remove shop",
        "git why workspace remove mirror",
        "git why workspace list",
    ],
    "errors": [
        "git why --no-such-flag",
        "git why decision",
        "git why decision show",
        "git why decision show 9999",
        "git why --id ev_0000000000000",
        "git why src/auth.py --at no-such-branch",
        "git why src/auth.py:900",
        "git why tokens --repo elsewhere",
        "git why decision supersede 0002-jwt 0011-passkeys",
        "git why episode add Outage --path src --date yesterday",
        "git why review no-such-branch",
        "git why sync nowhere",
    ],
}
# These start from the repository of `tests/gateway.py`, which has no records.
WITHOUT_RECORDS = {
    "plain-file": ["git why src/client.py", "git why src/retry.py"],
    "plain-lines": ["git why src/retry.py:4", "git why src/client.py:9"],
    "plain-symbol": ["git why src/retry.py:backoff", "git why src/client.py:close", "git why src/retry.py:bakoff"],
    "plain-symbol-found": ["git why backoff", "git why close"],
    "plain-symbol-removed": ["git why add_jitter"],
    "plain-commit": ["git why HEAD~3^2", "git why HEAD~3"],
}


def transcript(repo, command):
    """The command and what it prints. Lines of standard error start with `!`. Plain git only sets the scene."""
    words = shlex.split(command)
    if words[1] != "why":
        repo.git(*words[1:])
        return f"$ {command}\n"
    result = repo.run(*words[2:])
    errors = "".join(f"! {line}\n" for line in result.err.splitlines())
    status = f"[exit status {result.status}]\n" if result.status else ""
    return f"$ {command}\n{result.out}{errors}{status}"


@pytest.mark.parametrize("name", SESSIONS | WITHOUT_RECORDS)
def test_a_view_looks_as_its_snapshot_shows(name, tmp_path, request):
    repo = restore(tmp_path) if name in SESSIONS else request.getfixturevalue("gateway")
    if name.startswith("path-"):
        # It was accepted with no edit, so it holds only in this clone. The other sessions show what that looks like.
        repo.edit("docs/adr/0012-utc.md", "## Context", "## Status\n\nAccepted\n\n## Context")
        repo.commit(message="Accept UTC")
    commands, snapshot = (SESSIONS | WITHOUT_RECORDS)[name], SNAPSHOTS / f"{name}.txt"

    seen = without_folder("\n".join(transcript(repo, command) for command in commands), tmp_path)

    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(seen, encoding="utf-8")
    assert seen == snapshot.read_text(encoding="utf-8"), "if this is meant, run again with UPDATE_SNAPSHOTS=1"


def test_no_snapshot_is_left_over():
    assert {file.stem for file in SNAPSHOTS.iterdir()} == {*SESSIONS, *WITHOUT_RECORDS}
