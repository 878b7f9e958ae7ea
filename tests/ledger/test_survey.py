"""After a commit the dashboard looks again only at the records that it touches, and equals that of a fresh start."""

import pytest

from gitwhy.deadline import OutOfTimeError
from gitwhy.ledger import survey
from gitwhy.ledger.drift import DriftMeter
from tests.support import Repo, ids

PAY = "docs/adr/0002-pay.md"


@pytest.fixture
def after(governed):
    """Commits beside two records, and returns the next dashboard and the records that were looked at for it."""
    governed.commit({PAY: Repo.adr("Accepted", "Pay by card", paths=["src/pay.py"])})
    governed.why()

    def dashboard_after(files):
        governed.commit(files)
        dashboard, calls = governed.carried_over(governed.why, survey, "_row_of")
        return dashboard, [standing.id for standing, _ in calls]

    return dashboard_after


@pytest.mark.parametrize(
    ("files", "touched", "stale"),
    [
        ({"src/new.py": "x = 1\n"}, [], []),
        ({"src/auth.py": Repo.lines("auth", 21)}, ["0001-jwt"], []),
        ({"src/pay.py": Repo.lines("rewritten")}, ["0002-pay"], ["0002-pay"]),
        ({PAY: Repo.adr("Deprecated", "Pay by card")}, ["0002-pay"], []),
        ({PAY: None}, [], []),
    ],
)
def test_only_the_records_that_a_commit_touches_are_looked_at(after, files, touched, stale):
    dashboard, looked_at = after(files)

    assert (looked_at, ids(dashboard["stale_decisions"])) == (touched, stale)


def test_a_new_record_conflicts_with_one_that_is_not_looked_at(after):
    rival = Repo.adr("Accepted", "Use sessions", paths=["src/"], text="This conflicts with ADR 1.")

    dashboard, looked_at = after({"docs/adr/0003-sessions.md": rival})

    assert looked_at == ["0003-sessions"]
    assert [(each["decisions"], each["files"]) for each in dashboard["conflicts"]] == [
        (["0001-jwt", "0003-sessions"], ["src/auth.py"])
    ]


def test_a_cited_record_is_looked_at_when_another_record_comes(after):
    after({"src/card.py": "# See ADR-2.\n"})

    assert after({"docs/adr/0003-new.md": Repo.adr("Proposed", "New")})[1] == ["0002-pay", "0003-new"]


def test_a_staleness_that_there_was_no_time_for_is_not_kept(governed, monkeypatch):
    def run_out_of_time(*_):
        raise OutOfTimeError

    with monkeypatch.context() as patch:
        patch.setattr(DriftMeter, "_measure", run_out_of_time)
        assert governed.why()["counts"]["unknown"] == 1

    assert governed.why()["counts"]["active"] == 1
