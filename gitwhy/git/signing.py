"""Signing and verifying with `ssh-keygen -Y`, following git's own settings for SSH signatures."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository

NAMESPACE = "gitwhy"
"""Keeps the signature of a commit or a file from passing for that of an event."""

_REFUSED = 255
"""The status with which ssh-keygen turns a signature down. Any other failure is the program's own."""
_VERIFY_SECONDS = 30
_SIGNING_HINT = "check `user.signingkey`: `git commit -S` must work here"


class CannotVerifyError(GitWhyError):
    """There is no program that can check signatures, so it is unknown whether they are good."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"signatures can't be checked: {cause}", "install ssh-keygen from OpenSSH 8.9 or later")


def can_sign(repo: Repository) -> bool:
    """Whether git is set up to sign with an SSH key."""
    has_key = repo.setting("user.signingkey") or repo.setting("gpg.ssh.defaultkeycommand")
    return repo.setting("gpg.format") == "ssh" and bool(has_key)


def sign(repo: Repository, content: bytes) -> str:
    """Returns the user's signature of some bytes. The program may ask for a passphrase on the terminal."""
    with tempfile.TemporaryDirectory() as folder:
        message = Path(folder, "event")
        message.write_bytes(content)
        _run_to_sign(repo, [_program(repo), "-Y", "sign", "-n", NAMESPACE, "-f", _key_file(repo, folder), str(message)])
        return message.with_suffix(".sig").read_text("ascii")


def require_verifier(repo: Repository) -> None:
    """Raises `CannotVerifyError` unless the program that checks signatures is installed."""
    if not shutil.which(_program(repo)):
        raise CannotVerifyError(f"{_program(repo)} was not found")


def signers_of(repo: Repository, content: bytes, signature: str, allowed: str, moment: float) -> tuple[str, ...]:
    """Returns the principals that an allowed-signers text gives the signer. There are none for a bad signature.

    As in git, a key's `valid-after` and `valid-before` are compared with the `moment` that the signed text states.
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "allowed").write_text(allowed, "utf-8")
        Path(folder, "signature").write_text(signature, "ascii", "replace")
        when = time.strftime("%Y%m%d%H%M%S", time.gmtime(max(moment, 1)))
        options = ["-f", f"{folder}/allowed", "-s", f"{folder}/signature", f"-Overify-time={when}"]
        principals = _run_to_verify(repo, ["find-principals", *options]).splitlines()
        return tuple(
            principal
            for principal in dict.fromkeys(principals)
            if _run_to_verify(repo, ["verify", "-n", NAMESPACE, "-I", principal, *options], content)
        )


def _program(repo: Repository) -> str:
    return os.path.expanduser(repo.setting("gpg.ssh.program") or "ssh-keygen")


def _key_file(repo: Repository, folder: str) -> str:
    """Returns the file of the user's key. Git also takes a public key itself, whose private half is in the agent."""
    key = repo.setting("user.signingkey")
    if not key:
        listed = _run_to_sign(repo, shlex.split(repo.setting("gpg.ssh.defaultkeycommand") or ""))
        key = listed.partition("\n")[0]
    if not key.startswith(("key::", "ssh-")):
        return os.path.expanduser(key)
    public = Path(folder, "key.pub")
    public.write_text(key.removeprefix("key::"), "utf-8")
    return str(public)


def _run_to_sign(repo: Repository, command: list[str]) -> str:
    try:
        done = subprocess.run(command, cwd=repo.git.cwd, capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise GitWhyError(f"the event can't be signed: {command[0]}: {error.strerror}", _SIGNING_HINT) from None
    if done.returncode:
        raise GitWhyError(f"the event can't be signed: {' '.join(done.stderr.split())}", _SIGNING_HINT)
    return done.stdout


def _run_to_verify(repo: Repository, args: list[str], content: bytes = b"") -> str:
    """Returns what the program prints, which is nothing if it turns the signature down."""
    # The dates in an allowed-signers file are in local time, and every clone must read them alike.
    environment = {**repo.git.environment, "TZ": "UTC"}
    try:
        done = subprocess.run(
            [_program(repo), "-Y", *args], input=content, env=environment, capture_output=True, timeout=_VERIFY_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CannotVerifyError(f"{_program(repo)} could not be run ({type(error).__name__})") from None
    if done.returncode not in (0, _REFUSED) or done.stderr.startswith(b"Invalid option"):
        raise CannotVerifyError(f"{_program(repo)} is too old or broken")
    return "" if done.returncode else done.stdout.decode("utf-8", "replace")
