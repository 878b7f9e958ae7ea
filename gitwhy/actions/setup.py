"""Setting a clone up with `init`, undoing that, and `sync`."""

from typing import NamedTuple

from gitwhy.actions.hooks import PUSHING, REFRESHING, HookResult, Hooks
from gitwhy.discussions.sharing import ReceivedThreads, receive_shared
from gitwhy.events.sync import Exchange, refspec, sync
from gitwhy.git.repository import NOTES_REF, Repository
from gitwhy.git.transport import choose_remote, default_remote

_OUR_REFSPECS = f"+{NOTES_REF}*:refs/gitwhy/"
"""How each refspec of ours starts, also after its remote has been renamed."""


class Setup(NamedTuple):
    """What `init`, or its undoing, did to each hook and remote."""

    hooks: list[HookResult]
    remotes: list[str]
    """Those whose fetch was set up, or put back."""


def init(remote: str | None, *, push: bool) -> Setup:
    """Installs the hooks, and has fetches from a remote bring its events. Without a default remote, only the hooks."""
    repo = Repository()
    chosen = [choose_remote(repo, remote)] if remote or default_remote(repo) else []
    hooks = Hooks(repo)
    wanted = (*REFRESHING, PUSHING) if push else REFRESHING
    results = [hooks.install(name) for name in wanted]
    for name in chosen:
        if not fetches_notes(repo, name):
            repo.git.run("config", "--local", "--add", f"remote.{name}.fetch", refspec(name))
    return Setup(results, chosen)


def uninstall() -> Setup:
    """Undoes `init`. The events stay: they are the team's data, not part of the set-up."""
    repo = Repository()
    hooks = Hooks(repo)
    results = [hooks.uninstall(name) for name in (*REFRESHING, PUSHING)]
    ours = [(key, value) for key, value in repo.config if key.endswith(".fetch") and value.startswith(_OUR_REFSPECS)]
    for key, value in dict.fromkeys(ours):
        repo.git.run("config", "--local", "--fixed-value", "--unset-all", key, value)
    for remote in repo.remotes:
        repo.git.line("config", "--local", "--unset-all", f"remote.{remote}.gitwhySynced")
    return Setup(results, [key.removeprefix("remote.").removesuffix(".fetch") for key, _ in ours])


def fetches_notes(repo: Repository, remote: str) -> bool:
    """Tells whether a plain `git fetch` brings the remote's events."""
    return any(key == f"remote.{remote}.fetch" and value.startswith(_OUR_REFSPECS) for key, value in repo.config)


def exchange(remote: str | None, *, fetch_only: bool) -> tuple[Exchange, ReceivedThreads]:
    """Syncs with a remote, and returns the events that went each way and the shared discussions that came."""
    repo = Repository()
    try:
        name = choose_remote(repo, remote)
        result = sync(repo, name, fetch_only=fetch_only)
        # A remote with no notes leaves no ref behind, and `doctor` would go on asking for a sync.
        if not repo.is_on(f"remote.{name}.gitwhysynced"):
            repo.git.line("config", "--local", f"remote.{name}.gitwhySynced", "true")
        return result, receive_shared(repo, name)
    finally:
        repo.git.close()
