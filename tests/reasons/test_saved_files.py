"""Files as people really save them, and files that no person wrote."""

import os

import pytest

from gitwhy import limits
from tests.reasons.asking import FLOOR, LINE, WHY, told

QUESTION = "why do we wait 7 seconds before we retry?"
ACCENTED = f"{WHY[:-1]} than the café’s déjà vu rule permits."
FILES = {"docs/retry{}.md": "# Retries\n\n{}\n", "src/wait{}.py": "import time\n\n# {}\ntime.sleep(7)\n"}


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize(
    ("name", "line_end", "encoding"),
    [
        ("", "\r\n", "utf-8"),
        ("", "\n", "utf-8-sig"),
        ("", "\r\n", "utf-16"),
        ("", "\n", "cp1252"),
        (b"\xe9", "\n", "utf-8"),
    ],
)
def test_a_file_reads_like_a_clean_one_however_it_was_saved(repo, path, name, line_end, encoding):
    content = FILES[path].format(ACCENTED).replace("\n", line_end).encode(encoding)
    repo.commit({path.format(os.fsdecode(name)): content})

    (row,) = repo.why(QUESTION)["why"]

    assert (row["text"], row["line"]) == (ACCENTED, 3)
    assert ACCENTED in repo.why(row["evidence_refs"][0]["id"])["evidence"]["text"]


@pytest.mark.parametrize("unit", ["word ", '\\"' * 900 + "\\\n"], ids=["one line", "unclosed quotes"])
def test_files_of_the_largest_size_that_hold_no_prose_hide_no_reason(retry, unit):
    junk = '"' + unit * (limits.DOCUMENT_BYTES // len(unit) - 1)
    retry.commit(dict.fromkeys(["docs/a.md", "CHANGES.md", "src/a.py"], junk), "Add data")
    retry.commit(FLOOR, f"Tweak\n\n{WHY}")

    assert told(retry, QUESTION) == told(retry, LINE) == [WHY]
