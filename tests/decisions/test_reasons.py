"""The message given with a command stays with the ruling."""


def test_a_ruling_keeps_the_message_of_the_event_that_decides_it(repo):
    repo.commit({"src/auth.py": "", repo.JWT: repo.adr("Proposed", paths=["src/auth.py"])})

    repo.why("decision", "confirm", "1", "-m", "Agreed on Monday")
    assert (repo.jwt()["acceptance"]["reason"], repo.jwt().get("withdrawal_reason")) == ("Agreed on Monday", None)

    repo.why("decision", "deprecate", "1", "-m", "The gateway does it now")
    assert repo.jwt()["withdrawal_reason"] == "The gateway does it now"
