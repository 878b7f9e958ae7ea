"""Reads a document's front matter as fields of text, each with its line numbers."""

import re
from typing import TYPE_CHECKING, NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.text.patterns import pattern

if TYPE_CHECKING:
    from gitwhy.records.front_matter_formats import TomlFrontMatter, YamlFrontMatter

SCOPE_KEYS = (
    "paths", "path", "files", "affects", "applies_to", "appliesto", "affected_paths", "affected_files", "globs",
)  # fmt: skip
CHECKS_KEY = "checks"

_LIST_DEPTH = 2
_BANNER_LINES = 200
_BANNER = pattern(r"\s*+(?:<!--.*?-->\s*+){0,5}", re.S)  # Blank lines and comments, such as a licence.
_KEY = pattern(r"""["']?([^\s#"':=-][^"':=]{0,80})["']?\s*+[:=]""")  # `status:`, `"status" =`
_TOML_TABLE = pattern(r"\s*+\[\[?\s*+([\w.-]++)\s*+\]\]?\s*+(?:#|$)")  # `[extra]`, `[[checks]]`
_COMMENTED_KEY = pattern(r"# ?[a-z_]+:")


class Field(NamedTuple):
    """One top-level key, in lower case with underscores, and the texts that its value holds."""

    key: str
    values: tuple[str, ...]
    start: int
    stop: int
    broken: bool = False


class FrontMatter(NamedTuple):
    """A document's fields, and a warning for each that is broken."""

    fields: tuple[Field, ...] = ()
    stop: int = 0
    """The line after the closing delimiter; 0 if there is no front matter."""
    toml: bool = False
    problems: tuple[str, ...] = ()

    @property
    def first(self) -> int:
        """The line of the first field. A TOML key that is inserted there is outside any table."""
        return self.fields[0].start if self.fields else self.stop - 1

    def values(self, *keys: str) -> list[str]:
        """Returns the values of the fields with these keys, in the order of the file."""
        return [value for field in self.fields if field.key in keys for value in field.values]


def read_front_matter(lines: list[str]) -> FrontMatter:
    """Returns a document's front matter. Each field is parsed by itself, so that a broken one loses no other."""
    from gitwhy.records.front_matter_formats import TomlFrontMatter, handler_for

    opening = _lines_of_banner(lines)
    text = "\n".join(lines[opening:]).lstrip(" \t")
    if not (handler := handler_for(text)):
        return FrontMatter()
    try:
        inside, _ = handler.split(text)
    except ValueError:  # It is never closed.
        return FrontMatter()
    closing, is_toml = opening + inside.count("\n"), isinstance(handler, TomlFrontMatter)
    keys = {at: match[1].strip() for at in range(opening + 1, closing) if (match := _KEY.match(lines[at]))}
    if is_toml:
        keys = _with_tables_of_checks(keys, lines[:closing], opening)
    # Two horizontal rules with prose or bold labels between them are not front matter.
    has_fields = keys or any(map(_COMMENTED_KEY.match, lines[opening:closing]))
    if not has_fields or any(lines[at].startswith("**") for at in keys):
        return FrontMatter()
    if len(inside) > limits.FRONT_MATTER_CHARACTERS:
        raise UnreadableError(f"its front matter is longer than {limits.FRONT_MATTER_CHARACTERS:,} characters")

    fields, problems = [], []
    for start, stop in zip(keys, [*keys, closing][1:], strict=True):
        key = keys[start].lower().replace(" ", "_").replace("-", "_")
        try:
            fields.append(Field(key, tuple(_values(handler, key, lines[start:stop])), start, stop))
        except ValueError as error:
            fields.append(Field(key, (), start, stop, broken=True))
            problems.append(f'line {start + 1}: front matter field "{keys[start]}" can\'t be parsed: {error}')
    return FrontMatter(tuple(fields), closing + 1, is_toml, tuple(problems))


def _with_tables_of_checks(keys: dict[int, str], lines: list[str], opening: int) -> dict[int, str]:
    """Returns the keys with each `[[checks]]` table as one, so that a check's `paths` is not taken for the record's."""
    found, in_check = {}, False
    for at in range(opening + 1, len(lines)):
        table = _TOML_TABLE.match(lines[at])
        follows_check = in_check
        if table:
            in_check = table[1].lower() == CHECKS_KEY
        if table and (in_check or follows_check):
            found[at] = table[1]
        elif at in keys and not in_check:
            found[at] = keys[at]
    return found


def _lines_of_banner(lines: list[str]) -> int:
    banner = _BANNER.match("\n".join(lines[:_BANNER_LINES]))
    return banner[0].count("\n") if banner else 0


def _values(handler: "TomlFrontMatter | YamlFrontMatter", key: str, lines: list[str]) -> list[str]:
    """Returns the texts in one field. Raises `ValueError` with the reason if it can't be parsed."""
    if key == CHECKS_KEY:
        # `checks.py` reads them. A mistake in a check must not make the whole record lose its status.
        return []
    try:
        text = "\n".join(map(handler.quote_patterns, lines) if key in (*SCOPE_KEYS, "scope") else lines)
        return _texts(next(iter(handler.load(text).values()), ""))
    except ValueError:
        # Prose with a colon in it, as in `title: ADR 7: Use X`, is bad YAML that can mean only one thing.
        prose = lines[0].partition(":")[2].strip()
        if key in SCOPE_KEYS or not prose[:1].isalnum() or "".join(lines[1:]).strip():
            raise
        return [prose]


def _texts(value: object, depth: int = _LIST_DEPTH) -> list[str]:
    """Returns a value's scalars. It goes no deeper than a list of lists, so aliases can't multiply."""
    if isinstance(value, dict):
        # Some tools write a scope entry as {type: path, pattern: ...}.
        is_path = value.get("type", "path") == "path"
        value = [value[name] for name in ("pattern", "path", "glob") if name in value and is_path]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item, depth - 1)] if depth else []
    # A YAML escape can make half of a surrogate pair, which could not be stored or printed.
    text = str(value).strip().encode("utf-8", "replace").decode()
    return [text] if text else []
