"""Reading a list of checks. Whatever is wrong with one becomes its `fault`, so that none is silently dropped."""

import re
from collections.abc import Sequence

import yaml

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records.document import Check, CheckKind
from gitwhy.records.front_matter import CHECKS_KEY
from gitwhy.records.front_matter_formats import YamlFrontMatter
from gitwhy.text.globs import check_patterns
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.safe_regex import safe_regex
from gitwhy.text.toml import read_toml

_Value = str | list[str] | None
"""What stands after a key: a text, a list of texts, or None for anything else."""

_KEYS = (*CheckKind, "paths", "message", "comments")
_QUOTE_IT = "put the pattern in single quotes"
_NOT_A_CHECK = "it must be an item such as `- forbid: 'PATTERN'` or `- require: 'PATTERN'`"
_CONTROL_CHARACTER = pattern(r"[\x00-\x08\x0a-\x1f]")
_ESCAPE_OR_CLASS = pattern(r"\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]")
_MISPLACED_ANCHOR = pattern(r"\$[\w{]|\w\^")  # $_GET, a^b
_ABOUT_COMMENTS = verbose(
    r"""
    (?: ^ | [|(^] | \\s[*+] ) (?: \#[ ] | \#\\s | // | /\\\* | <!-- )           # a comment's marker
  | (?-i: TODO | FIXME | XXX | HACK | NOSONAR | NOLINT )
  | noqa | nosec | nolint | nosemgrep | noinspection | no[ ]?cover | @ts- | @flow | go:[a-z] | frozen_string_literal
  | (?: \w- | : | :[ ][*+?]? | :\\s[*+?]? | (?:istanbul|c8|shellcheck)[ ] ) \(? (?: ignore | disable | suppress )
  | (?: fmt | clang-format | isort ) \W+ (?: off | skip )
  | copyright | licen[cs]ed? \b | spdx
""",
    re.I,
)
_TOML_START = pattern(r"\b(?:forbid|require)\b[\"']?\s*=")


def from_yaml(text: str, above: int) -> list[Check]:
    """Returns the checks in a YAML list, which may stand under the key `checks`. `above` lines precede it."""
    try:
        node = YamlFrontMatter().node(text)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if isinstance(error, yaml.scanner.ScannerError) else None
        mark = mark or error.problem_mark
        line = min(mark.line if mark else 0, text.count("\n"))
        return [_malformed(above + line + 1, f"it is not YAML ({error.problem}); {_QUOTE_IT}")]
    except (yaml.YAMLError, UnreadableError) as error:
        return [_malformed(above + 1, str(error).partition("\n")[0])]
    if isinstance(node, yaml.MappingNode) and [_key(key) for key, _ in node.value] == [CHECKS_KEY]:
        node = node.value[0][1]
    if node is None or node.value in ("", "~", "null"):
        return []
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return _checks([(above + item.start_mark.line + 1, _pairs(item)) for item in items])


def from_toml(text: str, above: int) -> list[Check]:
    """Returns the checks in a TOML array of tables. `above` lines precede it."""
    try:
        listed = next(iter(read_toml(text).values()))
    except ValueError as error:
        return [_malformed(above + 1, f"it is not TOML ({error}); {_QUOTE_IT}")]
    # The parser tells no positions, so each check is placed by its pattern's key.
    lines = (at for at, line in enumerate(text.split("\n"), 1) for _ in _TOML_START.finditer(line))
    items = listed if isinstance(listed, list) else [listed]
    return _checks([(above + next(lines, 1), _toml_pairs(item)) for item in items])


def is_about_comments(regex: str) -> bool:
    """Returns whether a pattern names a comment's marker or a usual directive, such as `noqa`."""
    return bool(_ABOUT_COMMENTS.search(regex))


def _key(node: yaml.Node) -> str:
    return node.value.lower() if isinstance(node, yaml.ScalarNode) else ""


def _pairs(node: yaml.Node) -> list[tuple[str, _Value]]:
    if not isinstance(node, yaml.MappingNode):
        return []
    return [(_key(key), _value(value.value)) for key, value in node.value]


def _toml_pairs(item: object) -> list[tuple[str, _Value]]:
    return [(key.lower(), _value(value)) for key, value in item.items()] if isinstance(item, dict) else []


def _value(written: object) -> _Value:
    if isinstance(written, bool):
        return str(written)
    if isinstance(written, str):
        return _storable(written)
    if not isinstance(written, list):
        return None
    items = [item.value if isinstance(item, yaml.ScalarNode) else item for item in written]
    return [_storable(item) for item in items] if all(isinstance(item, str) for item in items) else None


def _storable(text: str) -> str:
    """Returns a text without the line end of a block, or the half of a surrogate pair that an escape can make."""
    return text.rstrip("\n").encode("utf-8", "replace").decode()


def _checks(items: Sequence[tuple[int, list[tuple[str, _Value]]]]) -> list[Check]:
    if len(items) > limits.CHECKS_PER_LIST:
        return [_malformed(items[0][0], f"the list has more than the limit of {limits.CHECKS_PER_LIST} checks")]
    found = []
    for line, pairs in items:
        try:
            found.append(_check(line, pairs))
        except (ValueError, UnreadableError) as error:
            found.append(_malformed(line, str(error)))
    return found


def _check(line: int, pairs: list[tuple[str, _Value]]) -> Check:
    """Returns the check that some keys and values state. Raises `ValueError` with the reason if they state none."""
    keys, values = [key for key, _ in pairs], dict(pairs)
    if unknown := [key for key in keys if key not in _KEYS]:
        raise ValueError(f'"{unknown[0]}" is not one of its keys, which are {", ".join(_KEYS)}')
    kinds = [CheckKind(key) for key in keys if key in tuple(CheckKind)]
    if not kinds:
        raise ValueError(_NOT_A_CHECK)
    if len(kinds) > 1 or len(values) < len(keys):
        raise ValueError("it has two patterns, or one key twice; start each check with a dash")
    message = values.get("message", "")
    if not isinstance(message, str):
        raise ValueError("its message must be text; put it in quotes")
    paths = _paths(values["paths"]) if "paths" in values else ()
    regex = _pattern(values[kinds[0]])
    reads_comments = _boolean(values["comments"]) if "comments" in values else is_about_comments(regex)
    return Check(kinds[0], regex, paths, " ".join(message.split()), line, reads_comments=reads_comments)


def _boolean(value: _Value) -> bool:
    if not isinstance(value, str) or value.lower() not in ("true", "false"):
        raise ValueError("its `comments` must be true or false")
    return value.lower() == "true"


def _pattern(value: _Value) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"its pattern is empty or is not one text; {_QUOTE_IT}")
    if len(value) > limits.PATTERN_CHARACTERS:
        raise ValueError(f"its pattern is longer than the limit of {limits.PATTERN_CHARACTERS:,} characters")
    if _CONTROL_CHARACTER.search(value):
        raise ValueError(f'its pattern holds a line break or a control character, as "\\b" makes; {_QUOTE_IT}')
    try:
        matches_anything = all(map(safe_regex(value).is_in, ("", "a")))
    except ValueError as error:
        raise ValueError(f"RE2 can't compile its pattern: {error}") from None
    if matches_anything:
        raise ValueError("its pattern matches any text")
    # A class, or an escape such as \s, may match a line end. An escaped sign is an ordinary character.
    outline = _ESCAPE_OR_CLASS.sub(lambda part: " " if part[0][0] == "[" or part[0][1].isalpha() else "x", value)
    if _MISPLACED_ANCHOR.search(outline):
        raise ValueError(r"its pattern has `$` or `^` in the middle of a line, where it never matches; write \$ or \^")
    if r"\r" in _ESCAPE_OR_CLASS.findall(value.replace(r"\r?", "").replace(r"\r*", "")):
        raise ValueError(r"its pattern has \r, which never matches; every line end is read as \n")
    return value


def _paths(value: _Value) -> tuple[str, ...]:
    listed = [value] if isinstance(value, str) else value or []
    paths = tuple(filter(None, map(str.strip, listed)))
    if not paths:
        raise ValueError("its paths must be a list of patterns; leave them out to check the record's scope")
    check_patterns(paths)
    return paths


def _malformed(line: int, fault: str) -> Check:
    return Check(CheckKind.FORBID, "", line=line, fault=fault)
