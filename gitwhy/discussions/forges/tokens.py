"""Finding the token that is meant for an API's host. A token for any other host is never used."""

import os
from typing import NamedTuple

from gitwhy.discussions.forges.address import ApiAddress, host_of, is_loopback, web_host_of
from gitwhy.discussions.store import ForgeKind
from gitwhy.errors import GitWhyError
from gitwhy.git.credentials import stored_password
from gitwhy.git.repository import Repository
from gitwhy.text.patterns import pattern

FROM_GIT = "git credential"
_FITS_A_HEADER = pattern(r"[!-~]+")


class ApiToken:
    """A secret, and where it came from. It is no tuple, so that printing it shows no secret."""

    def __init__(self, secret: str, origin: str) -> None:
        self.secret = secret
        self.origin = origin


class _Variables(NamedTuple):
    """Variables that hold a token, and those that say which host it is for. The first that is set counts."""

    tokens: tuple[str, ...]
    hosts: tuple[str, ...]
    default_host: str = ""

    def are_for(self, address: ApiAddress) -> bool:
        named = next(filter(None, map(os.environ.get, self.hosts)), self.default_host)
        # A token that names no host at all can only be meant for a server on this machine.
        return host_of(named) == web_host_of(address.api) if named else is_loopback(address.api)


# The names are those of gh, glab and tea, and of each forge's CI.
_GITHUB_TOKENS = ("GH_TOKEN", "GITHUB_TOKEN")
_ENTERPRISE = _Variables(("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"), ("GH_HOST", "GITHUB_SERVER_URL"))
_IN_ACTIONS = _Variables(_GITHUB_TOKENS, ("GITHUB_SERVER_URL",), "github.com")
_VARIABLES = {
    ForgeKind.GITHUB: (_ENTERPRISE, _IN_ACTIONS),
    ForgeKind.GITLAB: (
        _Variables(
            ("GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN"),
            ("GITLAB_HOST", "GL_HOST", "GITLAB_URI", "CI_SERVER_URL"),
            "gitlab.com",
        ),
    ),
    ForgeKind.GITEA: (
        _Variables(("GITEA_TOKEN", "FORGEJO_TOKEN"), ("GITEA_INSTANCE_URL", "FORGEJO_SERVER_URL", "GITHUB_SERVER_URL")),
    ),
}


def find_token(repo: Repository, address: ApiAddress) -> ApiToken | None:
    """Returns the token for an API: from a variable, or else from git's credential helpers."""
    names = [name for each in _variables_of(address) if each.are_for(address) for name in each.tokens]
    if name := next((name for name in names if os.environ.get(name, "").strip()), None):
        secret = os.environ[name].strip()
        if not _FITS_A_HEADER.fullmatch(secret):
            raise GitWhyError(f"{name} holds characters that no token has", "set it to the token alone, or unset it")
        return ApiToken(secret, name)
    scheme = address.api.partition(":")[0]
    password = stored_password(repo, scheme, web_host_of(address.api), f"{address.project}.git")
    return ApiToken(password, FROM_GIT) if _FITS_A_HEADER.fullmatch(password) else None


def how_to_give_token(address: ApiAddress) -> str:
    """Returns advice that names the variables for this API."""
    host, variables = web_host_of(address.api), _variables_of(address)[0]
    if variables.are_for(address):
        return f"set {variables.tokens[0]} to a token that can read the project"
    return f"set {variables.tokens[0]} to a token that can read the project, and {variables.hosts[0]} to {host}"


def _variables_of(address: ApiAddress) -> tuple[_Variables, ...]:
    host = web_host_of(address.api)
    if address.forge == ForgeKind.GITHUB and host == "github.com":
        return (_IN_ACTIONS,)
    if address.forge == ForgeKind.GITHUB and host.endswith(".ghe.com"):
        return (_Variables(_GITHUB_TOKENS, _ENTERPRISE.hosts, "github.com"),)
    return _VARIABLES[address.forge]
