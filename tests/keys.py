"""Real SSH keys, for teams whose approvers sign."""

import shutil
import subprocess

import pytest

APPROVERS = ".github/approvers"


def give_key(clone, name):
    """Has a clone sign with a new key, and returns the line that would list it as an approver's."""
    if not shutil.which("ssh-keygen"):
        pytest.skip("ssh-keygen is not installed")
    key = clone.path / ".git" / f"{name}-key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", key], check=True)
    clone.git("config", "gpg.format", "ssh")
    clone.git("config", "user.signingkey", key)
    clone.git("config", "user.name", name.capitalize())
    return f"{name}@example.com {key.with_suffix('.pub').read_text().strip()}\n"


def approvals(*lines, required=0):
    """The files that make some keys the approvers'."""
    return {APPROVERS: "".join(lines), ".gitwhy.toml": f'[approvals]\nsigners = "{APPROVERS}"\nrequired = {required}\n'}
