import pytest

from gitwhy.history.choices import choice_of
from gitwhy.history.message import parse_message

WHY = "because it needs no server."


def choice(text, kind="plain"):
    return choice_of(parse_message(text), kind)


@pytest.mark.parametrize(
    ("text", "title", "rationale", "confidence"),
    [
        ("Add search\n\nIt is small.\n\nDecision: Use SQLite", "Use SQLite", "It is small.", 0.8),
        ("Decision: Use SQLite", "Use SQLite", "", 0.8),
        (f"Add search\n\nWe chose SQLite {WHY}", f"We chose SQLite {WHY}", WHY, 0.5),
        (f"Add search\n\nWe chose this {WHY}", "Add search", WHY, 0.5),
        (f"Add search\n\n- I've opted for SQLite {WHY}", "Add search", WHY, 0.5),
        (f"Add search\n\nDecided on SQLite {WHY}", "Add search", WHY, 0.5),
        (f"feat(db): switch to SQLite (#12)\n\nMainly {WHY}", "feat(db): switch to SQLite (#12)", f"Mainly {WHY}", 0.4),
        (f"Replace Solr with SQLite\n\nMainly {WHY}", "Replace Solr with SQLite", f"Mainly {WHY}", 0.4),
    ],
)
def test_a_label_or_a_choice_with_its_reason_is_a_decision(text, title, rationale, confidence):
    found = choice(text)

    assert (found.title, found.rationale, found.confidence) == (title, rationale, confidence)


@pytest.mark.parametrize(
    "text",
    [
        "Add search\n\nWe chose SQLite.",
        "Add search\n\nWe chose SQLite because reasons.",
        f"Add search\n\nIf we chose SQLite, it would be {WHY}",
        f"Add search\n\nOriginally we chose SQLite {WHY}",
        f"Add search\n\nIn 4be91c0 we chose SQLite {WHY}",
        f"Add search\n\nI decided to split the patch {WHY}",
        f"Add search\n\nThe user chose SQLite {WHY}",
        f"Use open_db() instead of connect()\n\nMainly {WHY}",
        f"Use --fast instead of --slow\n\nMainly {WHY}",
        "Switch to SQLite",
        f"Switch to SQLite\n\nIt is small. It is old. The tests pass {WHY}",
    ],
)
def test_what_is_supposed_retold_unexplained_or_about_one_identifier_is_no_decision(text):
    assert choice(text) is None


def test_in_noise_only_a_labelled_decision_counts():
    assert choice(f"Bump deps\n\nWe chose SQLite {WHY}", "noise") is None
    assert choice("Bump deps\n\nDecision: Stay on SQLite 3", "noise").decision == "Stay on SQLite 3"
