import re

import pytest

from gitwhy.history.chores import CHORES, is_chore
from gitwhy.history.kinds import kind_of
from gitwhy.history.message import parse_message

# For each chore: subjects that announce it, and near misses that are real work.
EXAMPLES = {
    "spelling": (["Fix a typo", "Typofixes", "Misspelled name", "Better grammar"], ["Add typography settings"]),
    "reformatting": (["Reformat", "Re-indent the parser", "Cosmetic changes"], ["Add the cosmetics category"]),
    "style label": (["style(ui): wrap", "lint", "fmt: all"], ["stylesheet: add a dark theme"]),
    "code style": (
        ["CS", "Fix CS", "CS fixes (#4)", "Apply fixes from StyleCI", "Use the short array syntax", "Conform to PSR-2"],
        ["Add a cs locale", "Support code style settings per folder", "Fix the CSS"],
    ),
    "sorting": (
        [
            "Sort the imports",
            "Normalize composer.json",
            "composer normalize",
            "chore: sort dependencies alphabetically",
        ],
        ["Sort results by date", "Normalize paths on Windows"],
    ),
    "label": (
        ["release: next", "chore(deps-dev): lock", "build(deps): lock"],
        ["Release the lock on errors", "chore(db): drop the index"],
    ),
    "formatter": (
        [
            *["Run black on the tests", "cargo fmt", "Tidy with prettier (#12)", "Apply isort", "ruff"],
            *["Ran goimports", "Run `pyupgrade --py36-plus` on the codebase"],
        ],
        ["Run black box tests", "Replace flake8 with ruff in CI"],
    ),
    "tidying": (
        ["Remove trailing whitespace", "Update copyright years", "Normalize line endings", "Add licence headers"],
        ["Fix whitespace handling of the lexer", "Add formatting options"],
    ),
    "style fix": (["Minor style fixes", "More lint cleanups"], ["Lifestyle changes page"]),
    "formatting": (["Format the code", "Format all files"], ["Format dates in the user's zone"]),
    "bump": (
        ["Bump lodash from 4.1 to 4.2", "Bump the version", "Version bump"],
        ["Bump the timeout to 30 seconds"],
    ),
    "upgrade": (
        ["Upgrade pytest to 8.1", "chore: update dev dependencies"],
        ["Update the parser to accept tabs", "Upgrade connections to TLS"],
    ),
    "release": (["Prepare release 2.4.1", "v1.0-rc1", "Git 2.45"], ["Drop support for Python 3.8", "Wait 0.5 s more"]),
    "written by git": (["Merge branch 'main'", "fixup! Add login", "squash! Add it"], ["Merge the two parsers"]),
}


@pytest.mark.parametrize("name", CHORES)
def test_each_chore_is_known_by_its_own_pattern_and_its_near_misses_by_none(name):
    chores, real_work = EXAMPLES[name]
    pattern = re.compile(CHORES[name].pattern, re.VERBOSE | re.IGNORECASE)

    for subject in chores:
        assert pattern.search(subject), subject
        assert any(clue in subject.lower() for clue in CHORES[name].clues.split()), subject
        assert is_chore(subject)
    assert list(filter(is_chore, real_work)) == []


@pytest.mark.parametrize(
    ("text", "author", "kind"),
    [
        ("Add login", "Ann", "plain"),
        ("Add login", "dependabot[bot]", "noise"),
        ("Add login", "Ann Abbott", "plain"),
        ("Fix a typo", "Ann", "noise"),
        ("Fix a typo\n\nIncident: The typo took the site down", "renovate", "fact"),
        ("Add login\n\nIncident:", "Ann", "plain"),
        ('Revert "Add login"', "Ann", "revert"),
        ("http: partially revert the pooling", "Ann", "revert"),
        ("Back it out\n\nIt broke.\nThis reverts commit abc123.", "Ann", "revert"),
        ('Reapply "Add login"\n\nThis reverts commit abc123.', "Ann", "plain"),
        ('Revert "Bump the version"', "Ann", "noise"),
        ("Add a revert button", "Ann", "plain"),
        pytest.param("Import\n\n" + "x" * 2_000_000, "Ann", "oversize", id="oversize"),
    ],
)
def test_a_commit_is_of_one_kind(text, author, kind):
    assert kind_of(parse_message(text), author, "someone@example.com") == kind
