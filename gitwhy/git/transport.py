"""The only calls that reach a remote."""

from collections.abc import Sequence

from gitwhy.errors import GitWhyError
from gitwhy.git.process import one_per_line, path_text
from gitwhy.git.repository import Repository

_FETCH_TRIES = 5
_COMPLAINT_LINES = 3


def default_remote(repo: Repository) -> str | None:
    """Returns `origin`, else the only remote, else None."""
    if "origin" in repo.remotes:
        return "origin"
    return next(iter(repo.remotes)) if len(repo.remotes) == 1 else None


def choose_remote(repo: Repository, name: str | None) -> str:
    """Returns the remote that was asked for, or the default one. Refuses if there is no such remote."""
    names = sorted(repo.remotes)
    chosen = name or default_remote(repo)
    # Git would take a name that starts with a dash for an option.
    if chosen in names and not chosen.startswith("-"):
        return chosen
    if not names:
        raise GitWhyError("this repository has no remote", "add one with `git remote add origin URL`")
    problem = f'there is no remote "{name}"' if name else "there are several remotes, and none is called origin"
    raise GitWhyError(problem, f"name one of: {', '.join(names)}")


def remote_tip(repo: Repository, remote: str, ref: str) -> str | None:
    """Returns where a remote's ref points, or None if it has no such ref."""
    job = repo.git.start("ls-remote", remote, ref, online=True)
    if not job.succeeded():
        raise GitWhyError(f"{remote} can't be reached: {_complaint(job.stderr)}", f"check `git ls-remote {remote}`")
    rows = (line.partition("\t") for line in path_text(job.stdout).splitlines())
    return next((oid for oid, _, name in rows if name == ref), None)


def other_push_addresses(repo: Repository, remote: str) -> list[str]:
    """Returns the addresses that a push to a remote goes to, apart from the one that it is fetched from."""
    pushed = path_text(repo.git.run("remote", "get-url", "--push", "--all", remote)).splitlines()
    fetched = repo.git.line("remote", "get-url", remote)
    return [address for address in pushed if address != fetched]


def fetch(repo: Repository, remote: str, refspec: str) -> None:
    """Fetches `refspec` and nothing else, whatever the user's settings would add or prune."""
    options = ("--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap=")
    # In a partial clone the remote's filter would leave the events' blobs behind.
    whole = ["--no-filter"] if repo.partial else []
    settings = ("fetch.pruneTags=false", f"remote.{remote}.pruneTags=false", "maintenance.auto=false", "gc.auto=0")
    for _ in range(_FETCH_TRIES):
        job = repo.git.start("fetch", *options, *whole, remote, refspec, settings=settings, online=True)
        if job.succeeded():
            return
        job.raise_if_unwritable()
        # Two fetches in one clone, such as a hook's and the user's, can race for the tracking ref.
        if b"cannot lock ref" not in job.stderr and b"incorrect old value" not in job.stderr:
            break
    raise GitWhyError(
        f"{remote} can't be reached: {_complaint(job.stderr)}",
        f"check `git ls-remote {remote}`; your events are safe here, and the next sync sends them",
    )


def fetch_missing(repo: Repository, remote: str, commits: Sequence[str]) -> None:
    """Fetches the trees and blobs of some commits that a partial clone's filter left behind on an earlier fetch."""
    asked: list[str] = []
    while commits:
        listed = repo.git.run("rev-list", "--objects", "--no-object-names", "--missing=print", *commits, "--")
        missing = [line[1:] for line in listed.decode().split() if line.startswith("?")]
        if missing in ([], asked):
            return
        asked = missing
        # This is how git itself fetches what a partial clone lacks.
        options = ("--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none")
        settings = ("fetch.negotiationAlgorithm=noop", "maintenance.auto=false", "gc.auto=0")
        stdin = one_per_line(missing)
        repo.git.start("fetch", *options, "--stdin", remote, stdin=stdin, settings=settings, online=True).succeeded()


def push(repo: Repository, remote: str, refspec: str, *, replacing: str | None = None) -> str | None:
    """Pushes, and returns git's complaint if that fails. No hook runs: a pre-push hook may be what started this.

    The push is forced only if the remote's ref is still at the commit that it is `replacing`.
    """
    # why-allow: 0002-events-are-notes-on-themselves only the shared discussions are replaced, never the events
    lease = [f"--force-with-lease={refspec.partition(':')[2]}:{replacing}"] if replacing else []
    options = ("--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", *lease)
    job = repo.git.start("push", *options, remote, refspec, settings=[f"remote.{remote}.mirror=false"], online=True)
    return None if job.succeeded() else _complaint(job.stderr)


def _complaint(stderr: bytes) -> str:
    """Returns the start of what git said, on one line and without its advice."""
    lines = [line.strip() for line in stderr.decode("utf-8", "replace").splitlines()]
    causes = [line.removeprefix("fatal: ") for line in lines if line and not line.startswith(("hint:", "To "))]
    return " ".join(causes[:_COMPLAINT_LINES])
