import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from gitwhy.mcp import make_server
from tests.gateway import BAN, FLOOR, RETRY
from tests.support import SCHEMA, Repo, ids


def test_an_agent_can_ask_sees_new_commits_and_can_accept_nothing(proposed):
    async def converse():
        server = StdioServerParameters(command="git", args=["why", "mcp"], cwd=proposed.path, env=dict(os.environ))
        async with Client(server) as client:

            async def ask(**arguments):
                result = await client.call_tool("get_why", arguments)
                assert json.loads(result.content[0].text) == result.structured_content
                SCHEMA.validate(result.structured_content)
                return result.structured_content

            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert list(tools) == ["get_why", "brief", "review"]
            assert all(tool.annotations.read_only_hint for tool in tools.values())
            assert "`decision` only if there is a ruling" in tools["get_why"].description
            assert (await ask(budget=None, targets=[""]))["mode"] == "health"
            assert (await ask(query="decision confirm 0001-jwt"))["mode"] == "search"
            assert (await ask(targets=["src/auth.py"]))["decisions"] == []

            proposed.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/auth.py"]) + "More words. " * 5000})

            assert ids((await ask(targets=["src/auth.py"]))["decisions"]) == ["0001-jwt"]
            assert (await ask(reference="0001-jwt"))["omitted"] == ["evidence.text"]
            refusal = await client.call_tool("get_why", {"id": "nothing"})
            assert refusal.is_error
            assert "Hint:" in refusal.content[0].text

    asyncio.run(converse())

    assert proposed.notes() == set()


def test_empty_arguments_mean_nothing_and_two_different_ids_are_refused(governed, monkeypatch):
    monkeypatch.chdir(governed.path)

    async def call(**arguments):
        async with Client(make_server()) as client:
            return await client.call_tool("get_why", arguments)

    filled = asyncio.run(call(query="", repo="", id="", reference=" ", budget="", targets=["src/auth.py"]))
    asked = asyncio.run(call(query="src/auth.py", targets="", symbol=None))
    refusal = asyncio.run(call(id="0001-jwt", reference="0002-other"))

    assert ids(filled.structured_content["decisions"]) == ["0001-jwt"]
    assert asked.structured_content == filled.structured_content
    assert refusal.is_error
    assert refusal.content[0].text.endswith("Hint: give only one")


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("get_why", {"target": "src/auth.py"}, "there is no argument `target`\nHint: did you mean `targets`?"),
        ("get_why", {"query": "jwt", "path": "src"}, "there is no argument `path`\nHint: `get_why` takes `query`, "),
        ("get_why", {"budget": "plenty"}, "the argument `budget` should be a valid integer"),
        ("get_why", {"targets": "src/auth.py"}, "the argument `targets` should be a valid list"),
        ("brief", {"files": ["src/auth.py"]}, "there is no argument `files`\nHint: `brief` takes `targets`"),
        ("brief", {"targets": ""}, "the argument `targets` is missing"),
        ("review", {"Base": "main"}, "there is no argument `Base`\nHint: did you mean `base`?"),
    ],
)
def test_a_misnamed_or_mistyped_argument_is_an_error_that_names_it(governed, monkeypatch, tool, arguments, said):
    monkeypatch.chdir(governed.path)

    async def call():
        async with Client(make_server()) as client:
            return await client.call_tool(tool, arguments)

    refusal = asyncio.run(call())

    assert refusal.is_error
    assert refusal.content[0].text.startswith(f"Error: {said}")


def test_an_agent_is_told_to_read_the_reason_first_and_finds_it_first(gateway, monkeypatch):
    monkeypatch.chdir(gateway.path)

    async def converse():
        async with Client(make_server()) as client:
            tools = {tool.name: tool.description for tool in (await client.list_tools()).tools}
            answer = await client.call_tool("get_why", {"query": FLOOR})
            brief = await client.call_tool("brief", {"targets": [FLOOR]})
            return tools, json.loads(answer.content[0].text), brief.content[0].text

    tools, answer, brief = asyncio.run(converse())

    assert "Read `why` first" in tools["get_why"]
    assert list(answer)[:3] == ["mode", "answer_basis", "why"]
    assert BAN in [row["text"] for row in answer["why"]]
    assert brief.startswith(f'Why this code is here:\n- "{answer["why"][0]["text"]}"')


def test_an_agent_asks_about_a_symbol_by_a_line_or_by_its_name(gateway, monkeypatch):
    monkeypatch.chdir(gateway.path)

    async def call(**arguments):
        async with Client(make_server()) as client:
            return await client.call_tool("get_why", arguments)

    for arguments in ({"query": FLOOR, "symbol": True}, {"targets": [RETRY], "symbol": "backoff"}):
        answer = asyncio.run(call(**arguments)).structured_content
        SCHEMA.validate(answer)
        assert answer["symbol"]["introduced"]["subject"] == "Add the client"
    assert "symbol" not in asyncio.run(call(query=FLOOR, symbol="")).structured_content
    assert "did you mean backoff?" in asyncio.run(call(query=RETRY, symbol="bakoff")).content[0].text


def test_an_agent_gets_a_brief_before_its_edit_and_a_review_after(checked, monkeypatch):
    monkeypatch.chdir(checked.path)

    async def call(tool, **arguments):
        async with Client(make_server()) as client:
            return await client.call_tool(tool, arguments)

    assert "forbid eval" in asyncio.run(call("brief", targets=["src/a.py"])).content[0].text
    assert asyncio.run(call("brief", targets=[""])).is_error

    checked.write({"src/new.py": "eval(x)\n" * 30})
    review = asyncio.run(call("review")).structured_content

    assert (len(review["violations"]), review["omitted"]) == (20, ["10 of violations"])
    assert asyncio.run(call("review", base="main")).structured_content["violations"] == []
    assert asyncio.run(call("review", base="--output=x")).is_error
