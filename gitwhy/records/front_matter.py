"""Front matter as fields of text, each with the lines it stands on."""

import re
from typing import TYPE_CHECKING, NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.text.patterns import pattern

if TYPE_CHECKING:
    from gitwhy.records.field_values import FieldReader

SCOPE_KEYS = (
    "paths",
    "path",
    "files",
    "affects",
    "applies_to",
    "appliesto",
    "affected_paths",
    "affected_files",
    "globs",
)

CHECKS_KEY = "checks"

_YAML, _TOML = "---", "+++"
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
        """A line where a TOML key can go without falling into a table."""
        return self.fields[0].start if self.fields else self.stop - 1

    def values(self, *keys: str) -> list[str]:
        """Returns the values of the fields with these keys, in the order of the file."""
        return [value for field in self.fields if field.key in keys for value in field.values]


def read_front_matter(lines: list[str]) -> FrontMatter:
    """Returns the front matter. A field that can't be parsed is a problem, and the others are still read."""
    opening = _after_banner(lines)
    delimiter = lines[opening].strip() if opening < len(lines) else ""
    closing = _closing_line(lines, opening, delimiter) if delimiter in (_YAML, _TOML) else None
    if closing is None:
        return FrontMatter()
    keys = {at: match[1].strip() for at in range(opening + 1, closing) if (match := _KEY.match(lines[at]))}
    if delimiter == _TOML:
        keys = _with_tables_of_checks(keys, lines[:closing], opening)
    # Two rules with prose or bold labels between them are not front matter.
    has_fields = keys or any(map(_COMMENTED_KEY.match, lines[opening:closing]))
    if not has_fields or any(lines[at].startswith("**") for at in keys):
        return FrontMatter()
    if sum(map(len, lines[opening:closing])) > limits.FRONT_MATTER_CHARACTERS:
        raise UnreadableError(f"its front matter is longer than {limits.FRONT_MATTER_CHARACTERS:,} characters")

    from gitwhy.records.field_values import FieldReader

    reader = FieldReader(toml=delimiter == _TOML)
    fields, problems = [], []
    for start, stop in zip(keys, [*keys, closing][1:], strict=True):
        key = keys[start].lower().replace(" ", "_").replace("-", "_")
        try:
            fields.append(Field(key, _values(reader, key, lines[start:stop]), start, stop))
        except ValueError as error:
            fields.append(Field(key, (), start, stop, broken=True))
            problems.append(f'line {start + 1}: front matter field "{keys[start]}" can\'t be parsed: {error}')
    return FrontMatter(tuple(fields), closing + 1, delimiter == _TOML, tuple(problems))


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


def _after_banner(lines: list[str]) -> int:
    head = "\n".join(lines[:_BANNER_LINES])
    banner = _BANNER.match(head)
    return banner[0].count("\n") if banner else 0


def _closing_line(lines: list[str], opening: int, delimiter: str) -> int | None:
    """Returns the line that closes the front matter, which YAML also allows to be `...`, or None if none does."""
    from frontmatter.default_handlers import BaseHandler

    boundary = re.compile(rf"^(?:{re.escape(delimiter)}|\.\.\.)[^\S\n]*+$", re.M)
    try:
        inside, _ = BaseHandler(boundary).split("\n".join([delimiter, *lines[opening + 1 :]]))
    except ValueError:
        return None
    return opening + inside.count("\n")


def _values(reader: "FieldReader", key: str, lines: list[str]) -> tuple[str, ...]:
    if key == CHECKS_KEY:
        # `checks.py` reads them. A slip in a pattern is a fault of that check, and leaves the record in force.
        return ()
    try:
        return tuple(reader.values(lines, holds_patterns=key in (*SCOPE_KEYS, "scope")))
    except ValueError:
        # Prose with a colon in it, as in `title: ADR 7: Use X`, is bad YAML that can mean only one thing.
        prose = lines[0].partition(":")[2].strip()
        if key in SCOPE_KEYS or not prose[:1].isalnum() or "".join(lines[1:]).strip():
            raise
        return (prose,)
