from pathlib import Path

from gitwhy.lsp.buffer import path_at


def lenses(client, file):
    return client.reply_to(client.request("textDocument/codeLens", {"textDocument": {"uri": file.as_uri()}}))["result"]


def reason(client, file, line):
    return client.reply_to(client.start_hover(file, line, "gitwhy/lineReason"))["result"]


def test_a_warning_stands_above_its_hazard_in_unsaved_text_and_leads_to_its_commit(gateway, fix, client):
    client.open(file := gateway.path / "src" / "run.py")
    client.change(file, "import time\n" + file.read_text())

    (lens,) = lenses(client, file)
    client.request("workspace/executeCommand", lens["command"])

    assert (lens["range"]["start"]["line"], lens["command"]["title"]) == (1, f"Careful: “{fix}”")
    assert fix in Path(path_at(client.sent("window/showDocument")["uri"])).read_text("utf-8")


def test_a_line_has_its_reason_or_nothing(gateway, fix, client):
    client.open(file := gateway.path / "src" / "run.py")
    client.change(file, "import time\n" + file.read_text())

    assert [reason(client, file, line) for line in (1, 3, 99)] == [None, f"“{fix}”", None]


def test_a_comment_on_the_spot_is_not_said_again(gateway, client):
    client.open(file := gateway.path / "src" / "client.py")

    assert "Do not remove this flush" in client.hover(file, 9)
    assert (lenses(client, file), reason(client, file, 9)) == ([], None)
