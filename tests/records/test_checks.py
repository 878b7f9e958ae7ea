"""Reading the checks that a record states."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.records.document import Check, Status
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings

LIST = """\
- forbid: 'CSV\\.(generate|open)'
  message: Use CSVSafe.

- require: authorize
  paths: [*.rb]
"""
READ = [("forbid", r"CSV\.(generate|open)", (), "Use CSVSafe."), ("require", "authorize", ("*.rb",), "")]


def indented(text, by="  "):
    return "".join(by + line for line in text.splitlines(keepends=True))


def parsed(text, name="0001-csv.md"):
    return parse_document(f"docs/adr/{name}", text.encode(), Settings())


def with_front_matter(checks):
    return f"---\nstatus: accepted\nchecks:\n{checks}\npaths: [app/]\n---\n# CSV\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("1.md", with_front_matter(LIST)),
        ("1.md", "\ufeff" + with_front_matter(indented(LIST)).replace("\n", "\r\n").replace("checks:", "Checks:")),
        ("1.md", f"# CSV\n\n## Checks\n\nThese hold.\n\n```yaml\n{LIST}```\n\n```sh\nmake lint\n```\n"),
        ("1.md", f"# CSV\n\n## 5. CHECKS\n\n### Exports\n\n~~~\nchecks:\n{indented(LIST)}~~~\n"),
        ("1.md", f"# CSV\n\n## Checks\n\n{indented(LIST, '    ')}"),
        ("1.rst", f"CSV\n===\n\nChecks\n------\n\n.. code-block:: yaml\n  :caption: Ours\n\n{indented(LIST)}"),
        ("1.adoc", f"= CSV\n\n== Checks\n\n[source,yaml]\n----\n{LIST}----\n"),
        (
            "1.md",
            "+++\nstatus = 'accepted'\n[[checks]]\nforbid = 'CSV\\.(generate|open)'\nmessage = 'Use CSVSafe.'\n"
            "[[checks]]\nrequire = 'authorize'\npaths = ['*.rb']\n+++\n# CSV\n",
        ),
    ],
)
def test_checks_read_alike_wherever_they_may_stand(name, text):
    document = parsed(text, name)

    assert [check[:4] for check in document.checks] == READ
    assert all(check.kind in text.splitlines()[check.line - 1] for check in document.checks)
    assert "*.rb" not in document.scope


@pytest.mark.parametrize(
    "text",
    [
        f"# CSV\n\n## Example\n\n```yaml\nchecks:\n{LIST}```\n",
        f"# CSV\n\n<!--\n## Checks\n\n```yaml\n{LIST}```\n-->\n",
        "# CSV\n\n## Checks\n\n```sh\nmake lint\n```\n",
        with_front_matter(""),
    ],
)
def test_other_blocks_state_no_checks(text):
    assert parsed(text).checks == ()


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("- forbid: 'a(b'", "missing )"),
        ("- forbid: 'a(?=b)'", "RE2 can't compile"),
        ('- forbid: "CSV\\.open"', "single quotes"),
        ('- forbid: "\\beval"', "control character"),
        ("- forbid: [A-Z]", "single quotes"),
        ("- forbid:", "empty"),
        ("- require: 'x*'", "any text"),
        ("- forbids: x", '"forbids" is not one of its keys'),
        ("- forbid: x\n  require: y", "two patterns"),
        ("- forbid: x\n  paths: []", "paths"),
        ("- forbid: x\n  message: [a]", "message"),
        ("- forbid: '$_GET'", "never matches"),
        ("- forbid: 'a^b'", "never matches"),
        ("- forbid: '\\r$'", "never matches"),
        ("- forbid: x\n  comments: maybe", "true or false"),
        ("- lint", "- forbid:"),
        (f"- forbid: {'a' * 1001}", "limit"),
    ],
)
def test_a_malformed_check_has_its_line_and_leaves_the_record_accepted(written, complaint):
    document = parsed(with_front_matter(f"- forbid: fine\n{written}"))

    [broken] = [check for check in document.checks if check.fault]
    assert (broken.line, document.status, document.scope) == (5, Status.ACCEPTED, ("app/",))
    assert complaint in broken.fault


@pytest.mark.parametrize("written", [r"\$_GET", r"[$^]a", r"a\n^b", r"a$\nb", r"^a$|^b$", r"a\r?\n", r"[^\r]a", r"\\r"])
def test_anchors_and_line_ends_that_can_match_are_no_fault(written):
    assert parsed(with_front_matter(f"- forbid: '{written}'")).checks[0].fault == ""


def test_one_malformed_check_leaves_the_others():
    checks = parsed(with_front_matter("- forbid: '('\n- forbid: eval")).checks

    assert checks[1] == Check("forbid", "eval", line=5)


@given(st.text("ab\\[](){}*&!'\": -#|>\n", max_size=12))
def test_whatever_is_written_after_forbid_gives_a_check_or_a_fault(written):
    checks = parsed(f"# CSV\n\n## Checks\n\n```yaml\n- forbid: {written}\n```\n").checks

    assert checks
    assert all(check.fault or check.pattern for check in checks)
