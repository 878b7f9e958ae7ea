"""Seals every test off from the user's home, git settings and clock."""

import io
import os
import sys
import sysconfig
from datetime import date

import pytest
from hypothesis import HealthCheck, settings

from tests.gateway import tell
from tests.keys import approvals, give_key
from tests.support import TODAY, Repo

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class StoppedCalendar(date):
    @classmethod
    def today(cls):
        return TODAY


def pytest_addoption(parser):
    parser.addoption("--corpus", help="a folder of real records, as docs/evaluation.md describes it, to render as well")


@pytest.fixture(autouse=True)
def sealed(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    (home / ".gitconfig").write_text(
        "[user]\nname = Ann Author\nemail = ann@example.com\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n[gc]\nauto = 0\n[maintenance]\nauto = false\n'
    )
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "CI_", "XDG_", "GITWHY_")) or name in (
            "NO_COLOR",
            "EMAIL",
            "PAGER",
            "CI",
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    # Every git command moves these on; setting them here has them restored afterwards.
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2024-01-01T00:00:00+0000")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-01-01T00:00:00+0000")
    for module in ("gitwhy.actions.authoring", "gitwhy.records.edit.status"):
        monkeypatch.setattr(f"{module}.date", StoppedCalendar)
    monkeypatch.chdir(home)
    return home


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def governed(repo):
    """src/auth.py is governed by 0001-jwt."""
    repo.commit({"src/auth.py": Repo.lines("auth"), "src/pay.py": Repo.lines("pay")}, "Add the code")
    repo.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/auth.py"])}, "Decide on JWT")
    return repo


@pytest.fixture
def proposed(repo):
    """0001-jwt names src/auth.py, and awaits review."""
    repo.commit({"src/auth.py": Repo.lines("auth"), Repo.JWT: Repo.adr("Proposed", paths=["src/auth.py"])})
    return repo


@pytest.fixture
def checked(repo):
    """0001-jwt forbids `eval` in src/, where src/old.py has one, and requires `authorize` in src/views/."""
    checks = "- forbid: 'eval\\('\n  message: Parse it.\n- require: authorize\n  paths: [src/views/]\n"
    record = Repo.adr("Accepted", paths=["src/"]) + f"\n## Checks\n\n```yaml\n{checks}```\n"
    files = {"src/a.py": Repo.lines("a"), "src/old.py": "x = 1\neval(x)\n", "src/views/v.py": "authorize()\nshow()\n"}
    repo.commit(files | {Repo.JWT: record})
    return repo


@pytest.fixture
def team(proposed, tmp_path):
    """Two clones of a bare remote that holds `proposed`."""
    remote = proposed.clone(tmp_path / "remote.git", "--bare")
    return remote.clone(tmp_path / "ann"), remote.clone(tmp_path / "bob"), remote


@pytest.fixture
def approvers(team):
    """The same team, in which Ann and Bob both sign, and are both approvers."""
    ann, bob, _ = team
    ann.commit(approvals(give_key(ann, "ann"), give_key(bob, "bob")), "Name the approvers")
    ann.git("push")
    bob.git("pull")
    return team


@pytest.fixture
def gateway(repo):
    """No records, and a history of code to trace. `tests/gateway.py` tells what it holds."""
    return tell(repo)


@pytest.fixture
def typing(monkeypatch):
    """Puts a user at the terminal, who types these lines."""

    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    return lambda text: monkeypatch.setattr(sys, "stdin", Keyboard(text))
