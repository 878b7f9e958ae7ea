"""Every command, flag, JSON field, Python name and MCP argument of a release is kept, or has an upgrade step."""

from pathlib import Path

import pytest

import gitwhy
from tests.promises.interface import interface
from tests.promises.stored import restore

LISTINGS = sorted(Path(__file__).parent.glob("release-*/interface.txt"))
WITHDRAWN = ("command `git why model",)


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda file: file.parent.name)
def test_nothing_released_is_gone_and_nothing_new_is_required(listing):
    released, now = set(listing.read_text().splitlines()), set(interface())
    old_names = {line.split("`")[1] for line in released}

    assert sorted(line for line in released - now if not line.startswith(WITHDRAWN)) == []
    assert [line for line in now - released if line.endswith("is required") and line.split("`")[1] in old_names] == []


def test_python_gets_the_answer_that_the_command_prints(tmp_path):
    repo = restore(tmp_path)

    assert gitwhy.get_why(targets=["src/auth.py"], cwd=repo.path) == repo.why("src/auth.py")
    with pytest.raises(gitwhy.GitWhyError) as raised:
        gitwhy.get_why(id="nothing", cwd=repo.path)
    assert repo.refused("--id", "nothing") == f"Error: {raised.value.message}\nHint: {raised.value.hint}\n"
