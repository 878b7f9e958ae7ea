import pytest

from gitwhy.history.mentions import mentions_of
from gitwhy.history.message import parse_message


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("See (./src/auth.py), twice: src/auth.py.", [("auth.py", "src/auth.py")]),
        ("Tidy docs/adr/ and .gitignore", [("adr", "docs/adr/"), (".gitignore", ".gitignore")]),
        ("Build\n\nThe Makefile does it", [("Makefile", "Makefile")]),
        ("Edit Makefile.am", [("Makefile.am", "Makefile.am")]),
        ("Follow ADR-0007 and adr 12", [("ADR 7", "ADR 7"), ("ADR 12", "ADR 12")]),
        ("Save the file. Then the profile.", []),
        ("Mail ann@example.com or see https://example.com/a.py", []),
        ("Touch\n\nAll of " + " ".join(f"f{number}.py" for number in range(41)), []),
    ],
)
def test_paths_and_records_are_mentions_and_addresses_and_long_lists_are_not(text, mentions):
    assert mentions_of(parse_message(text)) == mentions
