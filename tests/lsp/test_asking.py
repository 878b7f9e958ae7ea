from pathlib import Path

from gitwhy.lsp.buffer import path_at
from tests.answers.test_discussions import AFTER, BANS, BEFORE, SOURCE, pull, review, store
from tests.gateway import RETRY
from tests.lsp.client import Client
from tests.lsp.test_captions import lenses
from tests.support import Repo


def ask(client, question, place):
    return client.request(
        "workspace/executeCommand", {"command": "gitwhy.ask", "arguments": [question, place.as_uri()]}
    )


def test_a_question_opens_the_line_that_answers_it(gateway, client):
    asked = ask(client, "why do we flush the socket before closing", gateway.path)

    shown = client.sent("window/showDocument")

    assert (shown["uri"], shown["selection"]["start"]["line"]) == ((gateway.path / "src/client.py").as_uri(), 7)
    assert client.reply_to(asked)["result"][0]["place"] == "a comment, src/client.py:8"


def test_a_commit_opens_as_a_text_that_is_gone_when_the_server_is(gateway, fix):
    ask(client := Client(), "src/run.py:2", gateway.path / RETRY)

    page = Path(path_at(client.sent("window/showDocument")["uri"]))
    text = page.read_text("utf-8")
    client.leave()

    commit = gateway.git("rev-parse", "HEAD")
    assert fix in text and f"https://github.com/example/client/commit/{commit}" in text
    assert text.endswith(f"git show {commit[:7]}\n")
    assert (page.name, page.parent.exists()) == (f"commit-{commit[:7]}.txt", False)


def test_a_commit_of_a_submodule_is_read_there(gateway, fix, client, tmp_path):
    outer = Repo.create(tmp_path / "outer")
    outer.git("submodule", "add", gateway.path, "lib")
    outer.commit()

    ask(client, "lib/src/run.py:2", outer.path)

    assert fix in Path(path_at(client.sent("window/showDocument")["uri"])).read_text("utf-8")


def test_a_post_is_never_shown_without_its_writer(repo, client):
    repo.git("remote", "add", "origin", SOURCE.url)
    repo.commit({RETRY: BEFORE}, "Add retries")
    store(repo, pull(12, *review(), commits=[repo.commit({RETRY: AFTER}, "Change the delay (#12)")]))
    client.open(file := repo.path / RETRY)

    ask(client, f"{RETRY}:3", file)

    text = " ".join(Path(path_at(client.sent("window/showDocument")["uri"])).read_text("utf-8").split())
    assert f"“{BANS}” #12 (merged), 2019-05-01, carl (not listed as a maintainer) {SOURCE.url}/pull/12" in text
    assert client.reply_to(client.start_hover(file, 3, "gitwhy/lineReason"))["result"] is None
    (lens,) = lenses(client, file)
    assert all(BANS in each and "carl" in each for each in (lens["command"]["title"], client.hover(file, 3)))


def test_where_nothing_answers_it_says_so_and_opens_nothing(gateway, client):
    for question, place, said in [
        ("why not argon2 for passwords", gateway.path, "Nothing in this clone says why."),
        (RETRY, gateway.path, "That names a file or a record."),
        (f"{RETRY}:99", gateway.path, f"{RETRY} has 4 lines"),
        ("why", gateway.path.parent, "Open a file in a git repository"),
    ]:
        assert client.reply_to(ask(client, question, place))["result"] == []
        assert client.sent("window/showMessage")["message"].startswith(said)


def test_an_editor_that_cannot_open_a_place_is_told_the_quote_with_no_link_in_it(repo, connect):
    comment = "# We wait because the gateway bans `[quick](command:quit)` retries.\n"
    repo.commit({"a.py": f"{comment}wait = 7\n"})
    ask(client := connect(capabilities={}), "a.py:2", repo.path)

    said = client.sent("window/showMessage")["message"]

    assert "the gateway bans" in said and "a.py:1" in said
    assert "(command:quit)" in said and "](" not in said
