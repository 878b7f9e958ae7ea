import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.gateway import BAN, RETRY
from tests.support import ROOT, Repo


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim on PATH")
def test_neovim_set_up_as_the_manual_says_gets_hovers_and_diagnostics(gateway, tmp_path):
    checks = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n  message: Parse it.\n```\n"
    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/"]) + checks})
    set_up, _ = re.findall(r"```lua\n(.*?)```", (ROOT / "docs" / "editor.md").read_text("utf-8"), re.S)
    (tmp_path / "init.lua").write_text(set_up)
    names = {"SET_UP": tmp_path / "init.lua", "SEEN": tmp_path / "seen.json", "FILE": gateway.path / RETRY}
    names["SCRIPT"] = Path(__file__).with_name("neovim.lua")

    subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "-c", "lua dofile(vim.env.SCRIPT)"],
        env=os.environ | {name: str(path) for name, path in names.items()},
        stdin=subprocess.DEVNULL,
        timeout=300,
        check=True,
    )

    seen = json.loads(names["SEEN"].read_text("utf-8"))
    assert isinstance(seen, dict), seen
    assert BAN in seen["saved"] and "**Governed by** [Use JWT]" in seen["saved"]
    assert seen["unsaved"] == seen["saved"]
    assert seen["diagnostic"] == [1, "Parse it.", "git why"]
    assert gateway.git("status", "--short") == ""
