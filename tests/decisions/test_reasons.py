"""The message given with a command stays with the ruling."""

from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.ledger.ledger import Ledger


def standing(repo):
    return open_repository(lambda repo: Ledger(Snapshot(repo)).at(repo.JWT), cwd=str(repo.path), timeout=None)


def test_a_ruling_keeps_the_message_of_the_event_that_decides_it(repo):
    repo.commit({"src/auth.py": "", repo.JWT: repo.adr("Proposed", paths=["src/auth.py"])})

    repo.why("decision", "confirm", "1", "-m", "Agreed on Monday")
    assert (standing(repo).acceptance.reason, standing(repo).withdrawal_reason) == ("Agreed on Monday", "")

    repo.why("decision", "deprecate", "1", "-m", "The gateway does it now")
    assert standing(repo).withdrawal_reason == "The gateway does it now"
