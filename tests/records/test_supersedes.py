"""Only structure withdraws a record."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings
from tests.support import Repo, ids

OLD, NEW = "docs/adr/0003-old.md", "docs/adr/0009-new.md"


def read(text):
    return parse_document(NEW, text.encode(), Settings())


def replaced(text):
    return [reference.number for reference in read(text).supersedes]


@pytest.mark.parametrize(
    "text",
    [
        "---\nsupersedes: [ADR-3]\n---\n# T\n",
        "# Use JWT (supersedes ADR 3)\n",
        Repo.adr("Accepted, 2026-04-24. Supersedes ADR-3 (Dual build: Make + Python)."),
        Repo.adr("Accepted (supersedes ADR 3)"),
        Repo.adr("Accepted\nSupersedes [3. Old](0003-old.md)"),
        "# T\n\n> This ADR supersedes ADR 3.\n\n## Context\n",
        "# T\n\n**Date:** today\n**Supersedes:** ADR-3 (HTTP Only, No HTTPS)\n",
        "# T\n\n| Status | Accepted |\n|---|---|\n| Supersedes | ADR 3 |\n",
        Repo.adr("Accepted") + "\n## Related\n\n- **Supersedes:** ADR-3: The old way\n",
        Repo.adr("Accepted", text="We sign tokens. This ADR supersedes ADR 3."),
        Repo.adr("Accepted", text="This decision **supersedes ADR-0003** (Old). We sign tokens."),
    ],
)
def test_each_form_that_counts(text):
    assert replaced(text) == [3]


def test_several_records_may_each_have_a_title():
    assert replaced("# T\n\nSupersedes: ADR 3 (Cookies) and ADR 4 (Sessions)\n") == [3, 4]


NO_CLAIMS = [
    "Nothing in this record supersedes ADR-0003.",
    "If this supersedes ADR-0003, we will say so.",
    "We wondered whether this supersedes ADR 3.",
    "This ADR supersedes ADR 3 once the migration ends.",
    "This ADR supersedes ADR 3?",
    "This ADR supersedes ADR 3 (in part).",
    "ADR 12 is the newer one. This supersedes ADR 3.",
    'The template says: "This ADR supersedes ADR 3."',
    "> This ADR supersedes ADR 3.",
    "- ADR 12\n  - Supersedes ADR 3",
    "ADR 12, which is long and wraps,\nsupersedes ADR 3.",
    "The cache of ADR 7 was\nsuperseded by ADR 3.",
    "The old API is deprecated. Status: rejected by users.",
    "Supersedes ADR 3 for mobile clients.",
]


@given(st.lists(st.sampled_from(NO_CLAIMS), min_size=1, max_size=4), st.sampled_from(["Context", "Decision", "Notes"]))
def test_no_other_sentence_counts(paragraphs, heading):
    document = read(Repo.adr("Accepted") + f"\n## {heading}\n\n" + "\n\n".join(paragraphs))

    assert (document.status, document.supersedes) == ("accepted", ())


WORDS = "supersedes superseded replaces replaced deprecated rejected accepted proposed by this ADR it not if status"
PROSE = st.lists(st.sampled_from([*WORDS.split(), "ADR 3", "[ADR 3](0003-old.md)", ",", "(", ")", "\n"]), max_size=12)


@given(
    st.sampled_from(["Accepted", "Proposed", "Deprecated", None]),
    st.lists(st.tuples(st.sampled_from(["We think that", "Some say", "Nothing here"]), PROSE), max_size=3),
    st.sampled_from(["Context", "Decision", "Consequences", "Notes", "Links"]),
)
def test_prose_added_to_the_body_changes_no_authority(status, sentences, heading):
    plain = Repo.adr(status)
    lines = (
        " ".join([opening, *words]).replace(" \n ", "\n").replace("\n\n", "\nand\n") for opening, words in sentences
    )
    prose = " ".join(f"{line.replace(chr(10) + ' ', chr(10)).strip()} here." for line in lines)

    before, after = read(plain), read(f"{plain}\n## {heading}\n\n{prose}\n")

    assert (after.status, after.supersedes) == (before.status, ())


def authority(repo, name):
    return repo.rows()[name]["authority"]


@pytest.fixture
def old(repo):
    repo.commit({OLD: Repo.adr("Accepted", "Old", text=Repo.lines("old"))})
    return repo


def test_doctor_offers_the_command_that_makes_prose_count(old):
    old.commit({NEW: Repo.adr("Accepted", text="In practice we think this supersedes ADR 3, more or less.")})

    (finding,) = [each for each in old.why("doctor")["findings"] if each["kind"] == "prose_supersession"]

    assert authority(old, "0003-old") == "accepted"
    assert "git why decision supersede 0003-old 0009-new" in finding["remedy"]


@pytest.mark.parametrize("rfc", ["docs/adr/RFC-0003-wire.md", "docs/rfcs/0003-wire.md"])
def test_an_adrs_number_never_means_an_rfc(old, rfc):
    successor = rfc.replace("0003-wire", "0009-new")
    old.commit({rfc: Repo.adr("Accepted", "Wire"), successor: Repo.adr("Accepted\n\nSupersedes ADR-0003")})

    assert [row["file"] for row in old.rows().values() if row["authority"] == "withdrawn"] == [OLD]


def test_a_claim_follows_its_target_to_a_new_number_and_spares_the_record_that_takes_the_old(old):
    old.commit({NEW: Repo.adr("Accepted\n\nSupersedes ADR 3")})
    assert authority(old, "0003-old") == "withdrawn"
    old.move(OLD, "docs/adr/0020-old.md")
    old.commit({"docs/adr/0003-other.md": Repo.adr("Accepted", "Other")})

    assert (authority(old, "0020-old"), authority(old, "0003-other")) == ("withdrawn", "accepted")


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["Proposed*", "Deprecated*"], "accepted"),
        (["Superseded by ADR 12*"], "accepted"),
        (["Accepted", "Deprecated", "Deprecated*"], "accepted"),
        (["Accepted", "Deprecated*"], "accepted"),
        (["Accepted*", "Deprecated*"], "withdrawn"),
        (["Superseded by ADR 12. Originally accepted in 2020*"], "withdrawn"),
    ],
)
def test_a_claim_counts_only_from_a_text_that_was_accepted(old, statuses, expected):
    for status in statuses:
        old.commit({NEW: Repo.adr(status.replace("*", "\n\nSupersedes ADR 3"))})

    assert authority(old, "0003-old") == expected


def test_a_claim_added_after_a_withdrawal_without_an_edit_counts_for_nothing(old):
    old.commit({NEW: Repo.adr("Accepted")})
    old.why("decision", "deprecate", "9", "--no-edit")
    old.commit({NEW: Repo.adr("Accepted\n\nSupersedes ADR 3")})

    assert authority(old, "0003-old") == "accepted"


def test_a_claim_that_only_a_confirm_accepted_outlasts_its_record(old):
    old.commit({NEW: Repo.adr("Proposed\n\nSupersedes ADR 3")})
    old.why("decision", "confirm", "9", "--no-edit")
    old.why("decision", "deprecate", "9")
    old.commit()

    assert authority(old, "0003-old") == "withdrawn"


@pytest.mark.parametrize("form", ["Accepted\n\nSupersedes ADR {}", "Superseded by ADR {}"])
def test_a_cycle_is_a_conflict(old, form):
    old.commit({OLD: Repo.adr(form.format(9), "Old"), NEW: Repo.adr(form.format(3))})

    assert [(each["kind"], each["decisions"]) for each in old.why()["conflicts"]] == [
        ("supersession_cycle", ["0003-old", "0009-new"])
    ]


def test_supersede_warns_of_the_files_that_are_left_ungoverned_and_its_reason_shows(governed):
    governed.commit({NEW: Repo.adr("Accepted", "New", ["src/pay.py"])})

    outcome = governed.why("decision", "supersede", "1", "9", "-m", "Tokens were too large")

    assert "leaves 1 file ungoverned: src/auth.py" in outcome["warnings"][0]
    assert ids(governed.why("src/auth.py")["history"]) == ["0001-jwt"]
    assert '"Tokens were too large"' in governed.run("src/auth.py").out
