"""Where a project's issues, pull requests, commits and files are on the web, as far as a remote's address tells."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose

# The login is matched only to be dropped, since it may hold a password or a token.
_ADDRESS = verbose(
    r"""
    (?: (?P<scheme> https? | ssh | git | git\+ssh | ssh\+git ) :// )?
    (?: .* @ )?                                       # git@, or user:token@
    (?P<host> [\w.-]+ )
    (?(scheme) (?P<port> :\d+ )? / | :/? )            # https://host:8443/owner/name, or host:owner/name
    (?P<project> [\w.-]+ (?: / [\w.-]+? )+? )
    (?: \.git )? /*
    """,
    re.A,
)
# An ssh alias such as `github.com-work`, and the hosts that serve ssh on port 443.
_PUBLIC_HOST = pattern(r"(?:www\.|ssh\.|altssh\.)?(github\.com|gitlab\.com|bitbucket\.org)(?:[-_][\w-]+)?")
# For a word in the host's name, the kind of forge.
_KINDS = {
    "github": "github",
    "gitlab": "gitlab",
    "bitbucket.org": "bitbucket",
    "codeberg": "gitea",
    "gitea": "gitea",
    "forgejo": "gitea",
}
# For each kind, the paths of its issues, pull requests, commits and files.
_LAYOUTS = {
    "github": ("issues", "pull", "commit", "blob"),
    "gitlab": ("-/issues", "-/merge_requests", "-/commit", "-/blob"),
    "bitbucket": ("issues", "pull-requests", "commits", "src"),
    "gitea": ("issues", "pulls", "commit", "src/commit"),
}
# In a fork's clone, the numbers in messages are those of the project that it was forked from.
_LIKELIEST_REMOTES = ("upstream", "origin")


class WebProject(NamedTuple):
    """Where a remote's address says that a project is on the web."""

    site: str
    project: str
    kind: str
    """The kind of forge, or an empty text if the host's name doesn't tell."""


class Forge(NamedTuple):
    """One project on a hosting site."""

    site: str
    project: str
    issues: str
    requests: str
    commits: str
    files: str

    def commit_url(self, commit: str) -> str:
        """Returns the address that a commit has once it is pushed."""
        return f"{self.site}/{self.project}/{self.commits}/{commit}"

    def files_url(self, commit: str) -> str:
        """Returns the address that, followed by a path, shows a file as a commit has it."""
        return f"{self.site}/{self.project}/{self.files}/{commit}/"

    def url_of(self, number: str, *, is_request: bool = False, project: str = "") -> str:
        """Returns the address of an issue or a pull request, of this project or another on the same site."""
        return f"{self.site}/{project or self.project}/{self.requests if is_request else self.issues}/{number}"


def forge_of(remotes: Mapping[str, str]) -> Forge | None:
    """Returns the project that these remotes (address by name) point at, or None if none is on a known kind of site."""
    likeliest = [remotes[name] for name in _LIKELIEST_REMOTES if name in remotes]
    # Another remote may be another project, such as one that is merged in as a subtree.
    names = {_name_in(address) for address in likeliest if _ADDRESS.fullmatch(address)}
    others = [address for _, address in sorted(remotes.items()) if not names or _name_in(address) in names]
    return next(filter(None, map(forge_at, [*likeliest, *others])), None)


def is_public(host: str) -> bool:
    """Returns whether this is the very name of one of the big public forges."""
    return bool((public := _PUBLIC_HOST.fullmatch(host)) and public[1] == host)


def ssh_host_in(address: str) -> slice | None:
    """Returns where an address has its host, if git reaches that over SSH."""
    match = _ADDRESS.fullmatch(address)
    return slice(*match.span("host")) if match and "ssh" in (match["scheme"] or "ssh") else None


def forge_at(address: str) -> Forge | None:
    """Returns the project at one address, or None if that is on no known kind of site."""
    found = project_at(address)
    return Forge(found.site, found.project, *_LAYOUTS[found.kind]) if found and found.kind else None


def project_at(address: str) -> WebProject | None:
    """Returns the site and the project in an address, or None if it names no host, as a local path doesn't."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match:
        return None
    host = match["host"].lower()
    if public := _PUBLIC_HOST.fullmatch(host):
        host = public[1]
    kind = next((kind for word, kind in _KINDS.items() if word in host and "." in host), "")
    if match["scheme"] in ("http", "https"):
        return WebProject(f"{match['scheme']}://{host}{match['port'] or ''}", match["project"], kind)
    return WebProject(f"https://{host.removeprefix('ssh.')}", match["project"], kind)


def _name_in(address: str) -> str:
    return address.rstrip("/").rpartition("/")[2].removesuffix(".git").lower()
