"""format-1/ holds what the first release wrote. It must never be changed, and must always open."""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.errors import UnreadableError
from gitwhy.events.event import decode, encode
from tests.support import ROOT

SAMPLE = Path(__file__).with_name("format-1")
LINES = (SAMPLE / "events.jsonl").read_bytes().splitlines(keepends=True)


def store(repo, line):
    """As docs/format.md tells another tool to."""
    blob = repo.git("hash-object", "-w", "--stdin", stdin=line)
    repo.git("notes", "--ref", "gitwhy", "add", "-C", blob, blob)
    return blob


@pytest.fixture
def sample(repo):
    shutil.copytree(SAMPLE, repo.path, dirs_exist_ok=True)
    repo.commit()
    for line in LINES:
        store(repo, line)
    return repo


def test_the_stored_sample_opens_whole(sample):
    assert {name: row["currency"] for name, row in sample.rows("--mined").items()} == {
        "0001-cookies": "superseded", "0002-jwt": "active", "0003-soap": "deprecated", "0004-orm": "rejected",
    }  # fmt: skip
    answer = sample.why("src/auth.txt")
    assert answer["decisions"][0]["acceptance"]["by"] == "Ann Author"
    assert answer["history"][0]["superseded_by"] == "0002-jwt"
    assert answer["episodes"][0]["date"] == "2016-12-31"
    assert "warnings" not in answer
    assert [encode(decode(line, "")) for line in LINES] == LINES


def test_the_documented_example_is_enough_to_accept(proposed):
    example = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs" / "format.md").read_text(), re.S)[1])
    example["record"] |= {"path": proposed.JWT, "blob": proposed.git("rev-parse", f"HEAD:{proposed.JWT}")}

    store(proposed, json.dumps(example).encode() + b"\n")

    assert proposed.jwt()["currency"] == "active"


def test_a_line_that_cannot_be_read_is_kept_skipped_and_warned_about(sample):
    strange = {
        store(sample, line) for line in (b"not json\n", b'{"v":2,"type":"veto"}\n', b"[" * 100_000, b"x" * 300_000)
    }

    sample.why("episode", "add", "More", "--path", "src")

    answer = sample.why("src/auth.txt")
    assert strange < sample.notes()
    assert (len(answer["decisions"]), len(answer["warnings"])) == (1, 4)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
)


@given(st.sampled_from(LINES), st.data())
def test_a_damaged_event_is_refused_or_reads_back_the_same(line, data):
    fields = json.loads(line)
    part = data.draw(st.sampled_from([fields, *(value for value in fields.values() if isinstance(value, dict))]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JSON)

    with suppress(UnreadableError):
        event = decode(json.dumps(fields).encode(), "")
        assert decode(encode(event), "") == event
