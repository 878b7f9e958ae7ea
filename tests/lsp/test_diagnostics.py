import subprocess
import sys

import pytest

from tests.support import Repo


def test_a_violation_shows_as_it_is_typed_and_goes_with_a_waiver(checked, client):
    client.open(file := checked.path / "src" / "a.py")
    assert client.diagnostics(file) == []

    client.change(file, "x = 1\n  eval('😀')\n")
    (found,) = client.diagnostics(file)
    assert (found["message"], found["code"]) == ("Parse it.", "0001-jwt")
    assert found["range"] == {"start": {"line": 1, "character": 2}, "end": {"line": 1, "character": 12}}
    assert found["codeDescription"]["href"] == (checked.path / Repo.JWT).as_uri()

    client.change(file, "eval(x)  # why-allow: 0001-jwt it is a constant\n")
    assert client.diagnostics(file) == []


def test_without_any_typing_they_follow_a_withdrawal_and_a_branch(checked, client):
    checked.git("switch", "--quiet", "--create", "topic")
    client.open(file := checked.path / "src" / "old.py")
    assert len(client.diagnostics(file)) == 1

    checked.commit({Repo.JWT: checked.read(Repo.JWT).replace("Accepted", "Deprecated")})
    assert client.diagnostics(file) == []
    checked.git("switch", "--quiet", "main")
    assert len(client.diagnostics(file)) == 1


def test_the_checks_of_a_proposal_show_only_once_it_is_confirmed(repo, client):
    record = Repo.adr("Proposed", paths=["src/"]) + "\n## Checks\n\n```yaml\n- forbid: eval\n```\n"
    repo.commit({Repo.JWT: record, "src/a.py": "eval(x)\n"})
    client.open(file := repo.path / "src" / "a.py")
    assert client.diagnostics(file) == []

    repo.why("decision", "confirm", "0001-jwt", "--no-edit")

    assert len(client.diagnostics(file)) == 1


def test_an_ignored_file_has_none_and_a_closed_one_loses_them(checked, client):
    checked.commit({".gitignore": "built.py\n"})
    client.open(built := checked.path / "src" / "built.py", "eval(x)\n")
    client.open(view := checked.path / "src" / "views" / "v.py", "")
    assert (client.diagnostics(built), len(client.diagnostics(view))) == ([], 1)

    client.notify("textDocument/didClose", {"textDocument": {"uri": view.as_uri()}})

    assert client.diagnostics(view) == []


def test_a_check_that_cannot_run_is_marked_in_its_record(repo, client):
    repo.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/"]) + "\n## Checks\n\n```yaml\n- forbid: '('\n```\n"})
    client.open(file := repo.path / Repo.JWT)

    (found,) = client.diagnostics(file)

    assert "forbid" in repo.read(Repo.JWT).split("\n")[found["range"]["start"]["line"]]


@pytest.mark.parametrize("option", ["--stdio", "--version"])
def test_without_the_extra_the_server_says_how_to_get_it(option):
    hidden = "import sys; sys.modules['pygls'] = None; from gitwhy.cli.language_server import main; main()"

    done = subprocess.run([sys.executable, "-c", hidden, option], capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: the lsp extra") and ".[lsp]" in done.stderr
