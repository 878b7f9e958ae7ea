"""White space is formatting, except where indentation makes blocks, where spaces part words, and inside strings."""

import pytest

from gitwhy.source.symbols.outline import symbols_of
from gitwhy.tracing.lines.surviving import surviving_work
from gitwhy.tracing.lines.trace import trace_lines
from gitwhy.tracing.symbols.history import trace_symbol

LOOP = "def save(rows):\n    for row in rows:\n        store.add(row)\n        store.commit(durable=True)\n"
TAGS = 'def tags(header):\n    return [tag.strip() for tag in header.lower().split(", ")]\n'
SERVICE = "service:\n  limits:\n    memory: 512\n    replicas: 3\n"
TEXT = "\nitems:\n  name: two\n"
BRANCHES = "def f():\n    if a is None:\n        if b:\n            take()\n        elif like(a):\n            keep()\n"
RULE = "install:\n\tcp tool /usr/bin\n  chmod +x /usr/bin/tool\n"

MEANINGFUL = {
    "out of a loop": ("a.py", LOOP, "        store.commit", "    store.commit", 4),
    "a YAML key": ("a.yml", SERVICE, "    replicas", "  replicas", 4),
    "into a recipe": ("Makefile", RULE, "  chmod", "\tchmod", 3),
    "a separator": ("a.py", TAGS, '", "', '","', 2),
    "an empty string": ("a.js", 'function text(parts) {\n  return parts.join("");\n}\n', '""', '" "', 2),
    "out of a function": ("a.pyx", "def f():\n    if a:\n        g()\n        h(a)\n", "    h(", "h(", 4),
    "a long string": ("a.py", f'def q():\n    return load(\n        """{TEXT}"""\n    )\n', "  name", "name", 5),
    "a template literal": ("a.js", f"function q() {{\n  return `{TEXT}`;\n}}\n", "  name", "name", 4),
    "a raw string": ("a.go", f"func q() string {{\n\treturn `{TEXT}`\n}}\n", "  name", "name", 4),
    "a heredoc": ("a.rb", f"def q\n  <<~YAML{TEXT}  YAML\nend\n", "  name", "name", 4),
    "a block of text": ("a.yml", "job:\n  text: |\n    one\n    two\n", "  two", "    two", 4),
    "a command's words": ("a.sh", "clean() {\n  rm -rf /usr /lib/nvidia\n}\n", "/usr /lib", "/usr/lib", 2),
    "an assignment": ("a.sh", "set_up() {\n  limit = 5\n}\n", " = ", "=", 2),
    "a recipe's words": ("Makefile", "clean:\n\trm -r $(DIR) /tmp\n", ") /", ")/", 2),
    "after a variable": ("Makefile", "DIR = /opt/tool \n", "tool ", "tool", 1),
    "after a colon": ("a.yml", "env:\n  port:80\n", ":80", ": 80", 2),
    "a regular expression": ("a.js", "function f(s) {\n  return s.split(/, /);\n}\n", "/, /", "/,/", 2),
}
FORMATTING = {
    "narrower indentation": ("a.py", LOOP, "    ", "  ", 4),
    "around an operator": ("a.py", LOOP, "durable=True", "durable = True", 4),
    "a continuation line": ("a.py", "def f():\n    if a:\n        g(1,\n          2)\n", "  2)", "      2)", 4),
    "a docstring": ("a.py", 'def f():\n    """Runs.\n\n    if so:\n    stops\n    """\n', "stops", "  stops", 5),
    "a YAML list": ("a.yml", "steps:\n- build\n- test\n", "- ", "  - ", 3),
    "braces": ("a.c", "void f() {\n  if (a) {\n    g();\n  }\n    h();\n}\n", "    h", "  h", 5),
    "a string with its code": (
        "a.py",
        'def q():\n  return dedent("""\n    a:\n      b: 1\n  """)\n',
        "\n  ",
        "\n    ",
        4,
    ),
    "a whole heredoc": ("a.rb", "def q\n  <<~YAML\n  a:\n    b: 1\n  YAML\nend\n", "  a:\n", "    a:\n  ", 4),
    "a whole block of text": ("a.yml", "job:\n  run: |\n    one\n      two\n", "\n  ", "\n    ", 4),
    "around a pipe": ("a.sh", "f() {\n  a|b >/dev/null&&c\n}\n", "a|b >/dev/null&&c", "a  | b > /dev/null && c", 2),
    "around a variable": ("Makefile", "CC=gcc\n", "=", " = ", 1),
    "a shift": ("a.rb", "def f\n  list <<ITEM\n  a=1\nend\n", "a=1", "a = 1", 3),
    "a version's bounds": ("a.toml", 'needs = ["six >= 1.9, <2"]\n', " >= 1.9, ", ">=1.9,", 1),
    "between lifetimes": ("a.rs", "fn f<'a>(x: &'a str,y: &'a str) {\n}\n", ",y", ", y", 1),
}


def ask(repo, opened, path, before, old, new, line):
    """Returns the two commits, the line's trace, who has the line in the whole file, and the symbol's last change."""
    first = repo.commit({path: before})
    second = repo.commit({path: before.replace(old, new)})
    content = repo.read(path).encode()
    with opened(repo) as history:
        trace = trace_lines(history, path, content, (line, line))
        (owner,) = (run.commit for run in surviving_work(history, path, content).runs if run.start <= line <= run.end)
        symbol = trace_symbol(history, path, content, symbols_of(path, content)[0])
    return first, second, trace, owner, symbol.steps[0].changes


@pytest.mark.parametrize("case", MEANINGFUL.values(), ids=MEANINGFUL)
def test_a_fix_of_white_space_that_means_something_is_the_origin(repo, opened, case):
    first, fix, trace, owner, aspects = ask(repo, opened, *case)

    assert [(each.commit, each.role) for each in trace.commits] == [(fix, "introduced"), (first, "changed")]
    assert (trace.passed_over, owner, aspects) == ([], fix, ("body",))


@pytest.mark.parametrize("case", FORMATTING.values(), ids=FORMATTING)
def test_other_white_space_is_passed_over(repo, opened, case):
    first, tidy, trace, owner, aspects = ask(repo, opened, *case)

    assert [each.commit for each in trace.commits] == [first]
    assert (trace.passed_over, owner, aspects) == ([(tidy, "reformatted", "")], first, ("format",))


@pytest.mark.parametrize(
    ("path", "before", "after", "line"),
    [
        ("a.c", "#define TWICE (x) ((x) * 2)\n", "#define TWICE(x) ((x) * 2)\n", 1),
        ("a.css", ".menu .open {\n}\n", ".menu.open {\n}\n", 1),
        (
            "tool",
            "#!/usr/bin/env python3\nfor x in y:\n  a()\n  b()\n",
            "#!/usr/bin/env python3\nfor x in y:\n  a()\nb()\n",
            4,
        ),
        ("Dockerfile", f"COPY <<EOF /a.yml{TEXT}EOF\n", f"COPY <<EOF /a.yml{TEXT.replace('  ', '')}EOF\n", 3),
        (
            "a.py",
            BRANCHES,
            BRANCHES.replace("is None", "is not None").replace("    elif", "elif").replace("    keep", "keep"),
            5,
        ),
        ("a.py", LOOP, LOOP.replace("    store.commit(durable=True)", "store.commit(durable=True)  # once"), 4),
    ],
    ids=["a macro", "a selector", "a script", "a Dockerfile's heredoc", "under an edited if", "with a new comment"],
)
def test_such_a_fix_is_the_origin_whatever_its_subject_says(repo, path, before, after, line):
    repo.commit({path: before})
    fix = repo.commit({path: after}, "Fix formatting")

    assert repo.why(f"{path}:{line}")["lines"]["commits"][0]["commit"] == fix


def test_a_space_in_a_message_is_a_change_but_not_the_origin(repo, opened):
    code = 'def check():\n    raise ValueError("the  upload is too large")\n'

    first, fix, trace, _, _ = ask(repo, opened, "a.py", code, "the  ", "the ", 2)

    assert [(each.commit, each.role) for each in trace.commits] == [(first, "introduced"), (fix, "changed")]


def test_lines_that_are_wrapped_in_a_new_block_keep_their_origin(repo, opened):
    wrapped = "def save(rows):\n  with lock:\n" + LOOP.partition("\n")[2].replace("    ", "      ")

    first, _, trace, owner, _ = ask(repo, opened, "a.py", LOOP, LOOP, wrapped, 5)

    assert ([each.commit for each in trace.commits], owner) == ([first], first)


@pytest.mark.parametrize("case", MEANINGFUL.values(), ids=MEANINGFUL)
def test_undoing_such_a_fix_draws_a_caution(repo, case):
    path, before, old, new, line = case
    repo.commit({path: before})
    fix = repo.commit({path: before.replace(old, new)}, "Fix a crash\n\nIt crashed because the value was wrong.")
    repo.commit({path: before}, "Tidy")

    (caution,) = repo.why("review", "HEAD~1")["cautions"]

    assert (caution["commit"]["commit"], caution["change"], caution["start"]) == (fix, "changed", line)
