"""Asking git's credential helpers for what they have stored, with no question to the user."""

from gitwhy.deadline import Deadline, OutOfTimeError
from gitwhy.git.process import Git, GitFailedError, one_per_line, path_text
from gitwhy.git.repository import Repository

_HELPER_SECONDS = 10
# An empty GIT_ASKPASS also turns off core.askPass and SSH_ASKPASS.
_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "GCM_INTERACTIVE": "never"}


def stored_password(repo: Repository, scheme: str, host: str, path: str) -> str:
    """Returns the password or token that git would use for an address, or an empty text."""
    git = Git(repo.git.cwd, repo.git.environment, Deadline(_HELPER_SECONDS))
    question = one_per_line([f"protocol={scheme}", f"host={host}", f"path={path}"])
    try:
        job = git.start(
            "credential", "fill", stdin=question, env=_NO_PROMPTS, settings=["credential.interactive=false"]
        )
        lines = path_text(job.output_by_deadline()).split("\n")
    except (GitFailedError, OutOfTimeError):
        return ""
    finally:
        git.close()
    return next((line.removeprefix("password=") for line in lines if line.startswith("password=")), "")
