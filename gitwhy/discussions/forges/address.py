"""Which API to call. Only the command line, the clone's remotes and its last fetch have a say, never a commit."""

import contextlib
import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from gitwhy.discussions.database import connected
from gitwhy.discussions.store import ForgeKind, ThreadSource, open_store_or_fail, read_fact
from gitwhy.discussions.writing import require_same_project
from gitwhy.errors import GitWhyError
from gitwhy.git.forges import WebProject, forge_at, forge_of, project_at
from gitwhy.git.repository import Repository
from gitwhy.git.transport import choose_remote
from gitwhy.text.patterns import pattern

_API_PATHS = {ForgeKind.GITHUB: "/api/v3", ForgeKind.GITLAB: "/api/v4", ForgeKind.GITEA: "/api/v1"}
# It has no login, query or fragment, any of which could hold a token.
_API_ROOT = pattern(r"(?a)https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[\w.~%-]+)*")
# These have their API on a host of its own, api.HOST.
_GITHUB_CLOUD = pattern(r"github\.com|[\w-]+\.ghe\.com")


class FetchOptions(NamedTuple):
    """`--remote`, `--forge` and `--api`. What is None is as in the last fetch, or follows from the remote."""

    remote: str | None = None
    forge: str | None = None
    api: str | None = None


class ApiAddress(NamedTuple):
    """A project's API, and the remote that led to it."""

    remote: str
    forge: ForgeKind
    api: str
    site: str
    project: str

    @property
    def source(self) -> ThreadSource:
        """What the store says of its threads."""
        return ThreadSource(self.forge, self.site, self.project)


def choose_address(repo: Repository, options: FetchOptions) -> ApiAddress:
    """Returns the address to fetch from. It refuses a project other than the one whose threads are stored."""
    store, last = open_store_or_fail(repo), last_address(repo)
    if last and not options.remote:
        # The remote is not read again: a forge redirects from a project's old name, and the threads stay usable.
        remote, place = last.remote, WebProject(last.site, last.project, last.forge)
    else:
        remote = choose_remote(repo, options.remote or _likeliest_remote(repo, options))
        place = _project_of(repo, remote)
    if store:
        place = place._replace(kind=store.source.forge)
    last_api = last.api if last and options.forge in (None, last.forge) else None
    address = _with_api(remote, place, options.forge, options.api or last_api)
    if store:
        require_same_project(store.source, address.source)
    return address


def last_address(repo: Repository) -> ApiAddress | None:
    """Returns the address that this clone last fetched from."""
    if not (store := open_store_or_fail(repo)):
        return None
    with connected(store.path) as database:
        return read_fact(database, "address", ApiAddress)


def host_of(address: str) -> str:
    """Returns the host and port of an address, which may lack its scheme."""
    return address.strip().split("://")[-1].partition("/")[0].lower().removesuffix(":443")


def web_host_of(api: str) -> str:
    """Returns the host of the site that an API belongs to."""
    host = host_of(api)
    return host.removeprefix("api.") if _GITHUB_CLOUD.fullmatch(host.removeprefix("api.")) else host


def is_loopback(address: str) -> bool:
    """Tells whether an address is on this machine."""
    with contextlib.suppress(ValueError):
        host = urlsplit(address).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    return False


def _project_of(repo: Repository, remote: str) -> WebProject:
    if not (place := project_at(repo.remotes[remote])):
        raise GitWhyError(
            f"the address of {remote} names no project on a forge",
            "name a remote such as https://github.com/OWNER/NAME: `git why discussions fetch --remote NAME`",
        )
    return place


def _likeliest_remote(repo: Repository, options: FetchOptions) -> str | None:
    """It is the one that the numbers in messages are linked to, which in a fork's clone is `upstream`."""
    names = sorted(repo.remotes, key=lambda name: (name != "upstream", name != "origin"))
    if not (options.forge or options.api) and (linked := forge_of(repo.remotes)):
        return next(name for name in names if forge_at(repo.remotes[name]) == linked)
    return "upstream" if "upstream" in names else None


def _with_api(remote: str, place: WebProject, forge: str | None, api: str | None) -> ApiAddress:
    api = (api or "").rstrip("/")
    kind = _kind_of(place, forge, api)
    site, project = place.site, place.project
    # A forge may be served below a path. On GitLab, where a project may be in nested groups, only --api shows that.
    if kind is ForgeKind.GITLAB:
        below = api.partition("://")[2].partition("/")[2].removesuffix(_API_PATHS[kind])
    else:
        below = "/".join(project.split("/")[:-2])
    if below and project.startswith(f"{below}/"):
        site, project = f"{site}/{below}", project.removeprefix(f"{below}/")
    is_cloud = kind is ForgeKind.GITHUB and _GITHUB_CLOUD.fullmatch(host_of(site))
    api = api or (f"https://api.{host_of(site)}" if is_cloud else site + _API_PATHS[kind])
    if not _API_ROOT.fullmatch(api):
        raise GitWhyError(
            "--api is not the address of an API's root",
            f"give one such as https://HOST{_API_PATHS[kind]}, with no login or query in it",
        )
    if api.startswith("http:") and not is_loopback(api):
        raise GitWhyError(
            f"{api} is plain HTTP, which others on the network could read and change",
            "give its https address to `git why discussions fetch --api`; plain HTTP is allowed only on this machine",
        )
    return ApiAddress(remote, kind, api, site, project)


def _kind_of(place: WebProject, forge: str | None, api: str) -> ForgeKind:
    by_path = next((kind for kind, path in _API_PATHS.items() if api.endswith(path)), None)
    kind = forge or by_path or place.kind or (ForgeKind.GITHUB if _GITHUB_CLOUD.fullmatch(host_of(place.site)) else "")
    if kind not in list(ForgeKind):
        raise GitWhyError(
            f"{place.site} is not known to be GitHub, GitLab, Gitea or Forgejo",
            "if it is one of them, say which, once: `git why discussions fetch --forge github`, gitlab or gitea. "
            "With `--since today` that takes only a few calls",
        )
    return ForgeKind(kind)
