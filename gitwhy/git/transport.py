"""The only calls that reach a remote."""

from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository


def choose_remote(repo: Repository, name: str | None) -> str:
    """The one asked for, else `origin`, else the only one."""
    names = sorted(repo.remotes)
    chosen = name or ("origin" if "origin" in names else names[0] if len(names) == 1 else None)
    if chosen in names and not chosen.startswith("-"):
        return chosen
    if not names:
        raise GitWhyError("this repository has no remote", "add one with `git remote add origin URL`")
    problem = f'there is no remote "{name}"' if name else "there are several remotes, and none is called origin"
    raise GitWhyError(problem, f"name one of: {', '.join(names)}")


def fetch(repo: Repository, remote: str, refspec: str) -> None:
    options = ("--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap=")
    # In a partial clone the remote's filter would leave the events' blobs behind.
    whole = ["--no-filter"] if repo.partial else []
    settings = ("fetch.pruneTags=false", f"remote.{remote}.pruneTags=false", "maintenance.auto=false", "gc.auto=0")
    for _ in range(5):
        job = repo.git.start("fetch", *options, *whole, remote, refspec, settings=settings, online=True)
        if job.succeeded():
            return
        # Two fetches in one clone, such as a hook's and the user's, can race for the tracking ref.
        if b"cannot lock ref" not in job.stderr and b"incorrect old value" not in job.stderr:
            break
    raise GitWhyError(
        f"{remote} can't be reached: {_said(job.stderr)}",
        f"check `git ls-remote {remote}`; your events are safe here, and the next sync sends them",
    )


def push(repo: Repository, remote: str, refspec: str) -> str | None:
    """Returns git's complaint, if any. No hook runs: a pre-push hook may be what started this."""
    options = ("--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no")
    job = repo.git.start("push", *options, remote, refspec, settings=[f"remote.{remote}.mirror=false"], online=True)
    return None if job.succeeded() else _said(job.stderr)


def _said(stderr: bytes) -> str:
    lines = [line.strip() for line in stderr.decode("utf-8", "replace").splitlines()]
    return " ".join(
        [line.removeprefix("fatal: ") for line in lines if line and not line.startswith(("hint:", "To "))][:3]
    )
