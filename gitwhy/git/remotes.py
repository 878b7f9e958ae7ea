"""Where each remote really is. Its `url` may be one of several, a shorthand of git's, or name an SSH host alias."""

import contextlib
import os
import re
import shlex
import subprocess
from functools import lru_cache

from gitwhy.git.forges import forge_at, is_public, ssh_host_in
from gitwhy.git.process import Git, path_text

_SSH_SECONDS = 2


def remote_addresses(git: Git) -> dict[str, str]:
    """Returns the address that git fetches from for each remote, with the real name of its host.

    Where that is on no known forge and the address as written is, as with a company's mirror of GitHub, it is that one.
    """
    written = _first_urls(git)
    fetched = _rewritten_urls(git) if any(key.endswith(".insteadof") for key, _ in git.config) else {}
    addresses = {}
    for name, url in written.items():
        spellings = [_with_real_host(git, fetched.get(name, url)), fetched.get(name, url), url]
        addresses[name] = next(filter(forge_at, spellings), spellings[0])
    return addresses


def _first_urls(git: Git) -> dict[str, str]:
    """Git only pushes to a remote's later addresses. An empty one clears the list."""
    urls: dict[str, str] = {}
    for key, url in git.config:
        if remote := re.fullmatch(r"remote\.(.+)\.url", key):
            urls[remote[1]] = url and (urls.get(remote[1]) or url)
    return urls


def _rewritten_urls(git: Git) -> dict[str, str]:
    return dict(re.findall(r"(?m)^(.+)\t(.+) \(fetch\)", path_text(git.run("remote", "--verbose"))))


def _with_real_host(git: Git, url: str) -> str:
    host = ssh_host_in(url)
    if host is None or is_public(url[host]) or not os.path.isfile(config := _ssh_config(git)):
        return url
    return url[: host.start] + _host_name(url[host], config) + url[host.stop :]


def _ssh_config(git: Git) -> str:
    """Returns the file that git's ssh command is told to read, or else the user's usual one."""
    command = git.environment.get("GIT_SSH_COMMAND") or dict(git.config).get("core.sshcommand", "")
    with contextlib.suppress(ValueError, IndexError):
        words = shlex.split(command)
        return os.path.join(git.cwd, os.path.expanduser(words[words.index("-F") + 1]))
    return os.path.expanduser("~/.ssh/config")


@lru_cache
def _host_name(alias: str, config: str) -> str:
    """`ssh -G` prints its settings for a host and connects to nothing. Only canonicalizing would look a name up."""
    command = ["ssh", "-G", "-F", config, "-o", "CanonicalizeHostname=no", "--", alias]
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SSH_SECONDS)
        if found := re.search(rb"(?m)^hostname ([\w.-]+)\r?$", done.stdout):
            return found[1].decode()
    return alias
