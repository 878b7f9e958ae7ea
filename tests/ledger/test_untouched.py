"""A commit that touches no record's grounds has no record loaded, and the result is that of a fresh start."""

import pytest

from gitwhy.ledger import untouched
from gitwhy.records.loading import RecordLoader
from tests.support import Repo

PAY = "docs/adr/0002-pay.md"
EDIT = {"src/auth.py": Repo.lines("auth", 21)}


@pytest.fixture
def loads_records_after(governed):
    """Makes a change to a repository that has answered before, and tells whether the next answer loaded its records."""

    def after(change):
        governed.rows()
        change()
        _, loads = governed.carried_over(governed.rows, RecordLoader, "load")
        return bool(loads)

    return after


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (EDIT, False),
        ({"src/new.py": "x = 1\n"}, False),
        ({"src/pay.py": None}, False),
        ({"src/auth.py": None}, True),
        ({"src/auth.py": None, "src/login.py": Repo.lines("auth")}, True),
        ({"src/pay.py": "# See ADR-1.\n"}, True),
        ({".gitwhy.toml": "# Ours.\n"}, True),
        ({PAY: Repo.adr("Accepted", "Pay by card")}, True),
    ],
)
def test_records_are_only_loaded_after_a_commit_that_may_touch_one(governed, loads_records_after, files, expected):
    assert loads_records_after(lambda: governed.commit(files)) == expected


def test_a_new_file_may_be_one_that_a_record_names_in_its_prose(governed, loads_records_after):
    governed.commit({PAY: Repo.adr("Accepted", "Pay by card", text="The code is in `src/card.py`.")})

    assert not loads_records_after(lambda: governed.commit(EDIT))
    assert loads_records_after(lambda: governed.commit({"src/card.py": "x = 1\n"}))
    assert governed.rows()["0002-pay"]["scope"] == ["src/card.py"]


def test_leaving_the_commit_of_a_confirm_touches_its_record(governed, loads_records_after):
    governed.commit(EDIT)
    governed.why("decision", "confirm", "1", "--no-edit")

    assert loads_records_after(lambda: governed.git("switch", "--detach", "HEAD^"))


def test_any_commit_touches_a_record_that_is_not_committed(governed, loads_records_after):
    governed.write({PAY: Repo.adr("Proposed", "Pay by card")})

    assert loads_records_after(lambda: governed.git("commit", "--allow-empty", "--message", "Change nothing"))


def test_the_worksheet_is_not_left_far_behind(governed, loads_records_after, monkeypatch):
    monkeypatch.setattr(untouched, "_MOST_COMMITS", 1)

    def commit_twice():
        governed.commit()
        governed.rows()
        governed.commit()

    assert loads_records_after(commit_twice)
