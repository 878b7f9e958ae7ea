"""Repository text stays text, past a limit it is refused by name, and it can make nothing run."""

import json
import re
import resource
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from gitwhy import limits
from tests.support import Repo

HOSTILE = (
    "\x1b[31m\x1b]0;x\x07 \u202e <img src=x onerror=alert(1)> ![a](http://e.test/a.png) @octocat #12 "
    "::error::boom ##[error]x"
)


@pytest.fixture
def hostile(repo):
    path = "src/<b>@team\n::error::a,b`.py"
    repo.commit({path: "x = 1\n", Repo.JWT: Repo.adr("Accepted", f"Tokens {HOSTILE}", ["src/"], HOSTILE)})
    repo.commit(
        {path: f"# WHY: {HOSTILE} because\n"}, f"Tokens {HOSTILE}\n\nIt is so because {HOSTILE}".encode() + b"\xff\xfe"
    )
    return repo


@pytest.mark.parametrize(
    "args",
    [
        "src --full",
        "",
        "tokens",
        "0001-jwt",
        "decision list --mined",
        "decision show 1",
        "review HEAD~1",
        "src --json",
        "doctor",
    ],
)
def test_the_terminal_gets_no_control_character(hostile, args):
    result = hostile.run(*args.split())

    assert result.out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|^::", result.out + result.err, re.M)


@pytest.mark.parametrize("args", ["a.py", "a.py:4", "a.py:wait", "a.py:wait --full", "wait", "gone", "HEAD~1"])
def test_a_quote_a_doc_and_a_caution_send_no_control_character(repo, args):
    code = f'def wait():\n    """Waits {HOSTILE}."""\n    # Do not remove this, because {HOSTILE}\n    sleep(7)\n'
    files = {"a.py": code, "b.py": f'def gone():\n    """Went {HOSTILE}."""\n', "CHANGELOG.md": f"- Wait {HOSTILE}\n"}
    repo.commit(files, f"Wait {HOSTILE}\n\nWe wait because {HOSTILE}")
    repo.commit({"b.py": None}, f"Drop it {HOSTILE}\n\nIt went because {HOSTILE}")

    result = repo.run(*args.split())

    assert "onerror" in result.out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|^::", result.out + result.err, re.M)


def test_the_comment_has_no_live_html_image_link_or_mention(hostile):
    comment = hostile.run("review", "HEAD~1", "--format", "markdown").out

    page = MarkdownIt().render(comment)

    assert "octocat" in page
    assert set(re.findall(r"<(\w+)", page)) <= {
        "h3",
        "p",
        "ul",
        "li",
        "strong",
        "code",
        "blockquote",
        "details",
        "summary",
    }
    assert not re.search(r"@\w|#\d|://", page)


def test_an_annotation_cannot_start_another(hostile):
    *annotations, last = hostile.run("review", "HEAD~1", "--format", "github").out.splitlines()

    assert [re.fullmatch(r"::(\w+) file=[^:,]+,title=[^:,]+::(?:(?!::|##\[).)*", line)[1] for line in annotations] == [
        "warning",
        "notice",
    ]
    assert last.startswith("git why:")


def test_attributes_and_files_in_the_tree_start_no_program(governed, tmp_path):
    program = f"touch {tmp_path}/ran; cat"
    governed.commit(
        {".gitattributes": "* filter=x diff=x\n", "gitwhy.py": f"open('{tmp_path}/ran', 'w')", "a.py": "x = 1\n"}
    )
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.x.command", "core.fsmonitor"):
        governed.git("config", key, program)
    governed.write({"src/auth.py": Repo.lines("auth", 21), Repo.JWT: governed.read(Repo.JWT) + "\n"})

    for args in (
        "src/auth.py:1-3",
        "jwt",
        "",
        "review HEAD~1",
        "review --staged",
        "decision confirm 1",
        "refresh",
        "ev_b000000000000",
    ):
        governed.run(*args.split())

    assert not (tmp_path / "ran").exists()


def test_no_question_opens_a_connection_or_unpickles(governed):
    program = """if True:
        import sys, gitwhy
        seen = []
        watched = ("socket.connect", "socket.getaddr", "socket.send", "pickle.")
        sys.addaudithook(lambda event, _: event.startswith(watched) and seen.append(event))
        for query in [None, "src/pay.py:1", "why jwt?", "0001-jwt"] * 2:
            gitwhy.get_why(query)
        print(seen)
    """

    assert subprocess.check_output([sys.executable, "-c", program], cwd=governed.path) == b"[]\n"


def test_input_past_a_limit_is_refused_by_name_under_a_cap_on_memory_and_time(governed):
    def front(text):
        return f"---\nstatus: accepted\n{text}\n---\n# T\n"

    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))
    records = {
        "docs/adr/0002-huge.md": "# T\n" + "x" * limits.DOCUMENT_BYTES,
        "docs/adr/0003-deep.md": front("a: " + "[" * 50_000),
        "docs/adr/0004-laughs.md": front(laughs),
        "docs/adr/0005-many.md": Repo.adr("Accepted", paths=[f"p{n}" for n in range(limits.PATTERNS_PER_RECORD + 1)]),
        "docs/adr/0006-braces.md": Repo.adr("Accepted", paths=["{a,b}" * 60]),
    }
    commit = governed.commit(
        records | {"src/auth.py": "# x\n" * limits.SOURCE_BYTES}, "Long\n\n" + "because " * limits.MESSAGE_BYTES
    )

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_DATA, (1024 * limits.MIB,) * 2)

    with governed.spawn("src/auth.py", "--json", "--full", preexec_fn=cap) as process:
        answer, warnings = process.communicate()[0].decode().split('"warnings"')

    assert '"id": "0001-jwt"' in answer
    assert all(name in warnings for name in (*records, "src/auth.py", commit[:12]))


@pytest.mark.parametrize(
    "unit",
    ["[", "*a", "`", "<!--", "~~a", "| ", "- ", "a/", "(", " ", "Accepted, ", "<a ", "1", "_", "Supersedes ", "\n#"],
)
def test_no_pattern_runs_away_on_a_repeated_unit(repo, unit):
    run = unit * (60_000 // len(unit))
    sections = "".join(f"## {title}\n\n{run}\n\n" for title in ("Status", "Context", "Decision", "Affected paths"))
    repo.commit(
        {"adr/0001-a.md": f"# T {run}\n\nStatus: {run}\n\n{sections}", "a.py": f"# ADR-1 {run[:1900]}\n" * 30},
        f"x{run}\n\n{run}",
    )

    with repo.spawn("a.py", "--full", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (15, 15))) as process:
        assert (b"a.py is governed" in process.communicate()[0], process.returncode) == (True, 0)


@pytest.mark.parametrize(
    "command", ["##[error]x", "###[group]x", "##vso[task.complete]", "::error::x", "\t::stop-x::y"]
)
def test_json_holds_no_command_to_a_runner_and_has_the_same_value(repo, command):
    commit = repo.commit(message=f"{command} in std::error")

    answer, refusal = repo.run("--json", commit), repo.run("--json", "decision", "show", command)

    assert json.loads(answer.out)["commit"]["subject"] == f"{command.strip()} in std::error"
    assert command.strip() in json.loads(refusal.out)["error"]["message"]
    assert "std::error" in answer.out
    assert not re.search(r"##\w*\[|::(error|stop)", (answer.out + refusal.out).replace("std::error", ""))
    assert not re.search(r"##\w*\[", refusal.err)
