import pytest

from gitwhy.decisions.acceptance import signed_by
from gitwhy.decisions.vouching import RecordEvent
from gitwhy.settings import Approvals
from tests.decisions.rules.plain import event, record, ruled, text

TWO = Approvals("approvers", 2)


def votes(story):
    """In "a+ b-", a confirms and then b deprecates. A third character names another text; "ab" is one person's key."""
    found = []
    for number, word in enumerate(story.split()):
        names, verb, blob = word.partition("+" if "+" in word else "-")
        made = event({"+": "confirm", "-": "deprecate"}[verb], "accepted", f"e{number}", after=(f"e{number - 1}",))
        made = made._replace(record=made.record._replace(blob=blob or "accepted", base=blob or "accepted"))
        found.append(RecordEvent(made, signers=tuple(names)))
    return found


@pytest.mark.parametrize(
    ("story", "authority", "signers"),
    [
        ("", "candidate", ""),
        ("a+", "candidate", ""),
        ("a+ a+", "candidate", ""),
        ("a+ ba+", "candidate", ""),
        ("a+ b+x", "candidate", ""),
        ("a+ a- b+", "candidate", ""),
        ("a+ b+", "accepted", "ab"),
        ("a+ b+ c+ a+", "accepted", "abc"),
        ("a+ b+ a-", "accepted", "ab"),
        ("a+ b+ a+x", "accepted", "ab"),
        ("a+ b+ a- c-", "withdrawn", ""),
        ("a+ b+ a- b- a+", "withdrawn", ""),
        ("a+ b+ a- b- a+ c+", "accepted", "ac"),
    ],
)
def test_only_enough_different_approvers_on_one_text_decide(story, authority, signers):
    ruling = ruled(record(text("accepted")), *votes(story), approvals=TWO)

    assert (ruling.authority, "".join(signed_by(ruling, "accepted"))) == (authority, signers)


def test_a_commit_cannot_undo_what_the_approvers_decided():
    lapsed = [each._replace(lapsed=True) for each in votes("a+ b+")]

    assert ruled(record(text("deprecated")), *lapsed, approvals=TWO).authority == "accepted"
    assert ruled(record(text("deprecated")), approvals=TWO).authority == "withdrawn"
