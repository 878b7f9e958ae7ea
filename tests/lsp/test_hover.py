import os
import shutil
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gitwhy.lsp.writing import Markdown
from tests.gateway import BAN, ORIGIN, RETRY, commit_called
from tests.lsp.client import PATIENCE
from tests.support import Repo

CANCELLED = -32800


def test_a_hover_gives_the_reason_the_origin_and_the_decision_with_links(gateway, client):
    gateway.commit({Repo.JWT: Repo.adr("Accepted", "Back off", ["src/"], "Clients wait.")})
    gateway.commit({"docs/adr/0002-idea.md": Repo.adr("Proposed", "Never wait", ["src/"])})
    origin = commit_called(gateway, ORIGIN)
    client.open(file := gateway.path / RETRY)

    *why, introduced, governed = client.hover(file, 4).split("\n\n")

    assert why[0].startswith("**Why:** “")
    assert any(f"“{BAN}” (commit {origin[:7]}, 2024-01-01, Ann Author)" in quote for quote in why)
    assert f"[{origin[:10]}](https://github.com/example/client/commit/{origin}), “{ORIGIN}” · Ann Author" in introduced
    assert "[#812](https://github.com/example/client/pull/812)" in introduced
    assert governed == f"**Governed by** [Back off]({(gateway.path / Repo.JWT).as_uri()}): Clients wait."


def test_a_hover_first_says_that_there_is_no_reason_and_what_to_try(repo, client):
    origin = repo.commit({"a.py": "total = add(left, right)\n"}, "Add a.py")
    client.open(file := repo.path / "a.py")

    first = client.hover(file, 1).split("\n\n")[0]

    assert first.startswith("No reason is written down in this clone. Ask Ann Author")
    assert first.endswith(f"git show {origin[:7]}")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_in_an_unsaved_buffer_a_line_keeps_its_story_and_a_new_one_has_none(gateway, client, end):
    client.open(file := gateway.path / RETRY)
    client.change(file, ("import brand_new\n\f\n# é\u2028😀\n" + gateway.read(RETRY)).replace("\n", end))

    assert BAN in client.hover(file, 7)
    assert BAN not in client.hover(file, 4)
    assert [client.hover(file, line) for line in (1, 2, 99)] == [None, None, None]


def test_a_file_in_an_old_encoding_is_traced_through_the_editors_text(repo, client):
    text = 'GREETING = "Grüße aus München, schöne Füße"\n'
    repo.commit({"a.py": text.encode("latin-1")}, "Greet in German\n\nThe customers are German, so we greet them so.")
    client.open(file := repo.path / "a.py", text)
    saved = client.hover(file, 1)

    client.change(file, "x = 1\n" + text)

    assert "Greet in German" in saved
    assert client.hover(file, 2) == saved


def test_a_file_that_was_never_saved_is_governed_all_the_same(checked, client):
    client.open(file := checked.path / "src" / "new" / "a b.py", "eval(x)\n")

    assert client.hover(file, 1).startswith("**Governed by** [Use JWT]")
    assert len(client.diagnostics(file)) == 1


def test_a_new_commit_and_another_branch_are_noticed(repo, client):
    repo.commit({"a.py": "first = 1\n"})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.write({"a.py": "first = 1\nlimit = choose(12)\n"})
    client.open(file := repo.path / "a.py")
    assert client.hover(file, 2) is None

    repo.commit(message="Limit the pool")
    assert "Limit the pool" in client.hover(file, 2)
    repo.git("switch", "--quiet", "main")
    assert client.hover(file, 2) is None


def test_a_file_outside_any_working_tree_is_ignored(governed, client, tmp_path):
    for file in (tmp_path / "notes.py", governed.path / ".git" / "COMMIT_EDITMSG"):
        client.open(file, "eval(x)\n")
        assert client.hover(file, 1) is None
    assert client.hover(governed.path / "src" / "not_open.py", 1) is None
    assert client.unread == []


def test_a_file_that_is_opened_through_a_link_is_the_file_itself(gateway, client, tmp_path):
    (tmp_path / "link").symlink_to(gateway.path)
    client.open(file := tmp_path / "link" / RETRY)

    assert BAN in client.hover(file, 4)


@pytest.mark.parametrize(
    "capabilities", [{}, {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}]
)
def test_many_decisions_are_counted_and_only_an_editor_that_prefers_markdown_gets_it(governed, connect, capabilities):
    governed.commit({f"docs/adr/00{n}-r.md": Repo.adr("Accepted", f"Rule {n}", ["src/"]) for n in range(10, 20)})
    (client := connect(capabilities=capabilities)).open(file := governed.path / "src" / "auth.py")

    lines = client.hover(file, 1).split("\n")

    assert lines[2] == "Governed by Use JWT: Services verify signed tokens locally."
    assert lines[5:] == ["And 8 more decisions, which `git why` lists for this file."]


def test_a_stuck_request_holds_up_no_other_and_cancelling_it_stops_its_git(gateway, connect, tmp_path):
    """The real git runs everywhere, but in one clone a wrapper first waits, as on a disk that hangs."""
    stuck, waiting = gateway.clone(tmp_path / "stuck"), tmp_path / "waiting"
    wrapper = tmp_path / "bin" / "git"
    wrapper.parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\ncase "$PWD $*" in */stuck*hash-object*) echo $$ >>"{waiting}"; exec sleep 600;; esac\n'
        f'exec "{shutil.which("git")}" "$@"\n'
    )
    wrapper.chmod(0o755)
    client = connect(env=os.environ | {"PATH": f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}"})
    client.open(stuck.path / RETRY)
    client.open(gateway.path / RETRY)
    held = [client.start_hover(stuck.path / RETRY, 4) for _ in range(12)]

    assert BAN in client.hover(gateway.path / RETRY, 4)
    for number in held:
        client.notify("$/cancelRequest", {"id": number})
    assert [client.reply_to(number)["error"]["code"] for number in held] == [CANCELLED] * 12
    client.notify("textDocument/didClose", {"textDocument": {"uri": (stuck.path / RETRY).as_uri()}})
    give_up = time.monotonic() + PATIENCE
    while (alive := list(filter(is_alive, waiting.read_text().split()))) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert alive == []


def is_alive(process):
    try:
        os.kill(int(process), 0)
    except ProcessLookupError:
        return False
    return True


@given(
    st.lists(st.sampled_from([*"`*_[]()<>!&\\~#|a \n", "![a](http://x)", "<img src=x>", "&amp;", "a_b"]), max_size=20)
)
def test_repository_text_stays_text_in_markdown(pieces):
    text = "".join(pieces)

    (_, paragraph, _) = MarkdownIt().enable("strikethrough").parse(f"Said “{Markdown().text(text, 1000)}”")

    assert {token.type for token in paragraph.children} <= {"text", "code_inline"}
    shown = "".join(token.content for token in paragraph.children)
    assert "".join(shown.replace("`", "").split()) == "".join(f"Said “{text}”".replace("`", "").split())
