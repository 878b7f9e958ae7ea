"""Sorting keys, normalising and restyling change no behaviour, so they are never an origin."""

import json
import random

import pytest

from gitwhy.tracing.lines.surviving import surviving_work

COMPOSER = {
    "name": "acme/shop",
    "require": {"symfony/yaml": "^5.4", "php": "^7.4|^8.0", "psr/log": ">= 1.1, <3", "guzzlehttp/guzzle": "<7.5"},
    "license": "MIT",
}
PHP = """<?php
function hosts($config) {
    if ($config === NULL) return array('localhost', 'backup');
    else if (count($config) == 0) return array();
    return merge($config, $defaults);
}
"""
STYLED_PHP = """<?php
function hosts($config)
{
    if (null === $config) {
        return ['localhost', 'backup'];
    } elseif (0 == \\count($config)) {
        return [];
    }

    return merge($config, $defaults);
}
"""


def credited(repo, place):
    lines = repo.why(place)["lines"]
    return [row["commit"] for row in lines["commits"]], [row["commit"] for row in lines["passed_over"]]


def annotated(repo, path):
    return {row["commit"]["commit"] for row in repo.why(path, "--annotate")["passages"]}


def test_a_normalised_composer_json_keeps_each_origin_and_draws_no_caution(repo):
    first = repo.commit({"composer.json": json.dumps(COMPOSER, indent=4).replace("<7.5", "^7.0")})
    pin = repo.commit({"composer.json": json.dumps(COMPOSER, indent=4)}, "Pin it\n\n7.5 drops uploads, which broke us.")
    normal = json.dumps(COMPOSER, indent=2, sort_keys=True).replace("|", " || ").replace(">= 1.1, ", ">=1.1 ")
    tidy = repo.commit({"composer.json": normal})

    assert repo.why("composer.json:5")["lines"]["value_set_by"] == pin
    assert [credited(repo, f"composer.json:{line}") for line in (2, 6, 7, 8)] == [([first], [tidy])] * 4
    assert tidy not in annotated(repo, "composer.json")
    assert repo.why("review", "HEAD~1")["cautions"] == []


@pytest.mark.parametrize(
    ("path", "top", "entry", "bottom"),
    [
        ("a.yml", "db:\n", "  {}: {}\n", ""),
        ("Cargo.toml", "[dependencies]\n", '{} = "{}"\n', ""),
        ("a.py", "LIMITS = {\n", '    "{}": {},\n', "}\n"),
        ("requirements.txt", "", "{}=={}\n", ""),
    ],
)
def test_entries_keep_their_commits_in_any_order(repo, opened, path, top, entry, bottom):
    entries, writers = [], {}
    for value, key in enumerate(["pool", "host", "retries", "age", "zone"]):
        entries.append(entry.format(key, value % 2))
        writers[entries[-1]] = repo.commit({path: top + "".join(entries) + bottom})
    random.Random(path).shuffle(entries)
    shuffled = repo.commit({path: top + "".join(entries) + bottom})

    with opened(repo) as history:
        assert shuffled not in surviving_work(history, path, repo.read(path).encode()).lines
    for line, text in enumerate(entries, top.count("\n") + 1):
        assert credited(repo, f"{path}:{line}")[0] == [writers[text]]


def test_a_symbol_whose_keys_are_sorted_is_only_reformatted(repo):
    repo.commit({"a.py": 'LIMITS = {\n    "b": 1,\n    "a": 2\n}\n'})
    repo.commit({"a.py": 'LIMITS = {\n    "a": 2,\n    "b": 1,\n}\n'})

    assert repo.why("a.py:LIMITS", "--full")["symbol"]["history"][0]["changes"] == ["format"]


@pytest.mark.parametrize(
    ("path", "before", "after", "name"),
    [
        ("a.py", "def f():\n    user.a()\n    user.b()\n", "def f():\n    user.b()\n    user.a()\n", "f"),
        (
            "a.yml",
            "ci:\n  a:\n    x: 1\n    z: 3\n  b:\n    y: 2\n",
            "ci:\n  a:\n    z: 3\n  b:\n    y: 2\n    x: 1\n",
            "ci",
        ),
    ],
    ids=["statements in another order", "a key under another parent"],
)
def test_another_place_can_be_a_change(repo, path, before, after, name):
    repo.commit({path: before})
    repo.commit({path: after})

    assert repo.why(f"{path}:{name}", "--full")["symbol"]["history"][0]["changes"] == ["body"]


@pytest.mark.parametrize("subject", ["CS fixes", "Apply fixes from StyleCI", "style: follow the guide"])
def test_a_code_style_commit_is_passed_over(repo, subject):
    first = repo.commit({"a.php": PHP})
    style = repo.commit({"a.php": STYLED_PHP}, subject)

    assert credited(repo, "a.php:4-8") == ([first], [style])
    assert annotated(repo, "a.php") == {first}
    assert [row["commit"] for row in repo.why("a.php:hosts")["symbol"]["history"]] == [first]


def test_a_newer_spelling_is_passed_over_whatever_the_subject(repo):
    first = repo.commit({"a.php": PHP})
    style = repo.commit(
        {"a.php": PHP.replace("NULL", "null").replace("array('localhost', 'backup')", '["localhost", "backup"]')}
    )

    assert credited(repo, "a.php:3") == ([first], [style])
    assert repo.why("a.php:hosts", "--full")["symbol"]["history"][0]["changes"] == ["format"]


@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        ("== 0", "== 1", "Fix CS"),
        ("== 0", "!= 0", "Fix CS"),
        ("== 0", "== '0'", "Compare as text"),
        ("count(", "count_valid(", "Fix CS"),
        ("$config, $defaults", "$defaults, $config", "Let the config win"),
    ],
)
def test_a_change_of_behaviour_counts_even_in_a_style_commit(repo, old, new, subject):
    repo.commit({"a.php": PHP})
    change = repo.commit({"a.php": PHP.replace(old, new)}, subject)

    assert change in credited(repo, "a.php:4-5")[0]


@pytest.mark.parametrize("before", ["rm -r $target", "rm -r '$target'"])
def test_the_quotes_around_a_variable_are_no_matter_of_style(repo, before):
    repo.commit({"a.sh": f"{before}\n"})
    fix = repo.commit({"a.sh": 'rm -r "$target"\n'})

    assert fix in credited(repo, "a.sh:1")[0]
