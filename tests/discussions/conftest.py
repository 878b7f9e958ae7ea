"""Every forge in these tests is a server that the test has started on loopback."""

import os
import socket

import pytest

from gitwhy.discussions.forges import client
from tests.discussions.servers import GitHub, GitLab


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GH_", "GL_", "GITLAB_", "GITEA_", "FORGEJO_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    look_up = socket.getaddrinfo

    def only_loopback(host, *more, **options):
        assert host == "127.0.0.1", f"a test tried to reach {host}"
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(client, "RETRY_SECONDS", (0, 0))


@pytest.fixture
def github(repo):
    """An empty project, which is the origin of `repo`."""
    with GitHub() as server:
        repo.git("remote", "add", "origin", f"{server.url}/acme/shop.git")
        yield server


@pytest.fixture
def gitlab(repo):
    with GitLab() as server:
        repo.git("remote", "add", "origin", f"{server.url}/acme/shop.git")
        yield server
