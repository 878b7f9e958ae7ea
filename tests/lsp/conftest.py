import pytest

from tests.lsp.client import Client


@pytest.fixture
def connect():
    """Starts servers. Each must have logged no error, and must end when it is asked to."""
    clients = []

    def connected(**options):
        clients.append(Client(**options))
        return clients[-1]

    yield connected
    for client in clients:
        try:
            assert client.leave() == 0
        finally:
            client.process.kill()
        assert [message for message in client.unread if message.get("method", "").startswith("window/")] == []


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def fix(gateway):
    """The message of the security fix that wrote src/run.py, with what VS Code could take for an icon and a link."""
    message = "Quote the name, because $(zap) or `[it](command:quit)` in a name would run a command (CVE-2024-1111)"
    gateway.commit({"src/run.py": "if name:\n    run(quote(name))\n"}, message)
    return message
