from pathlib import Path

import pytest

from gitwhy.lsp.buffer import path_at
from tests.lsp.client import Client

INVALID_REQUEST, NOT_INITIALIZED = -32600, -32002


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///a%20b/c.py", "/a b/c.py"),
        ("file:/a/c.py", "/a/c.py"),
        ("FILE://LocalHost/a/c.py", "/a/c.py"),
        ("file://example.com/a/c.py", None),
        ("untitled:/a/c.py", None),
    ],
)
def test_an_address_is_a_file_only_if_it_is_on_this_machine(uri, path):
    assert path_at(uri) == path


def test_a_file_at_localhost_is_answered_under_the_address_that_the_editor_gave(checked, client, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://localhost{path}")
    client.open(file := checked.path / "src" / "old.py")

    assert "Governed by" in client.hover(file, 1)
    assert len(client.diagnostics(file)) == 1


def test_a_request_before_initialize_or_after_shutdown_is_refused(tmp_path):
    codes = []

    def hover(client):
        client.open(tmp_path / "a.py", "x = 1\n")
        codes.append(client.reply_to(client.start_hover(tmp_path / "a.py", 1))["error"]["code"])

    client = Client(before=hover)

    assert client.leave(after_shutdown=lambda: hover(client)) == 0
    assert (codes, client.unread) == ([NOT_INITIALIZED, INVALID_REQUEST], [])


@pytest.mark.parametrize("start", ["a = 1\rb = 2\n", "a = 1\r\r\n"])
def test_a_lone_carriage_return_ends_a_line_for_the_editor_and_not_for_git(checked, client, start):
    checked.commit({"src/a.py": start}, "Begin")
    checked.commit({"src/a.py": f"{start}  eval(setting)\n"}, "Read the setting")
    client.open(file := checked.path / "src" / "a.py")

    (found,) = client.diagnostics(file)

    assert found["range"] == {"start": {"line": 2, "character": 2}, "end": {"line": 2, "character": 15}}
    assert "Read the setting" in client.hover(file, 3)
