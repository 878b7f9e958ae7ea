"""Front matter as fields of text, each with the lines it stands on."""

import re
import tomllib
from typing import Any, NamedTuple

import yaml
from frontmatter.default_handlers import YAMLHandler

from gitwhy import limits
from gitwhy.errors import UnreadableError

_KEY = re.compile(r"""["']?([^\s#"':=-][^"':=]{0,80})["']?\s*[:=]""")
_BANNER = re.compile(r"\s*(?:<!--.*?-->\s*){0,5}", re.S)
_ITEM = re.compile(r"(\s*- +|[^\s#:][^:]{0,80}: +)(\S.*)")
_FLOW_ITEM = re.compile(r""""[^"]*"|'[^']*'|(?:\{[^{}]*\}|\[[^\[\]]*\]|[^,])+""")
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


class Field(NamedTuple):
    key: str
    values: tuple[str, ...]
    start: int
    stop: int
    broken: bool = False


class FrontMatter(NamedTuple):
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
        return [value for field in self.fields if field.key in keys for value in field.values]


def read_front_matter(lines: list[str]) -> FrontMatter:
    """One field that can't be parsed is a problem, and the others are still read."""
    head = "\n".join(lines[:200])
    banner = _BANNER.match(head)
    first = head.count("\n", 0, banner.end() if banner else 0)
    delimiter = lines[first].strip() if first < len(lines) else ""
    if delimiter not in ("---", "+++"):
        return FrontMatter()
    closing = next((at for at in range(first + 1, len(lines)) if lines[at].rstrip() in (delimiter, "...")), None)
    starts = [(at, match[1]) for at in range(first + 1, closing or 0) if (match := _KEY.match(lines[at]))]
    commented_out = any(re.match(r"# ?[a-z_]+:", line) for line in lines[first : closing or 0])
    if closing is None or not (starts or commented_out) or any(lines[at].startswith("**") for at, _ in starts):
        return FrontMatter()
    if sum(map(len, lines[first:closing])) > limits.FRONT_MATTER_CHARACTERS:
        raise UnreadableError(f"its front matter is longer than {limits.FRONT_MATTER_CHARACTERS:,} characters")
    fields, problems = [], []
    reader = _Reader()
    for (start, written), stop in zip(starts, [*(at for at, _ in starts[1:]), closing], strict=False):
        key = re.sub(r"[ -]", "_", written.strip().lower())
        try:
            values = reader.toml(lines[start:stop]) if delimiter == "+++" else reader.yaml(key, lines[start:stop])
            fields.append(Field(key, tuple(values), start, stop))
        except ValueError as error:
            # Prose with a colon in it, as in `title: ADR 7: Use X`, is bad YAML that can mean only one thing.
            value = lines[start].partition(":")[2].strip()
            if key not in SCOPE_KEYS and value[:1].isalnum() and not "".join(lines[start + 1 : stop]).strip():
                fields.append(Field(key, (value,), start, stop))
            else:
                fields.append(Field(key, (), start, stop, broken=True))
                problems.append(f'line {start + 1}: front matter field "{written.strip()}" can\'t be parsed: {error}')
    return FrontMatter(tuple(fields), closing + 1, delimiter == "+++", tuple(problems))


class _Loader(yaml.BaseLoader):
    """Scalars stay text and tags mean nothing. It stops at the first event past a limit."""

    def __init__(self, text: str, reader: "_Reader") -> None:
        super().__init__(text)
        self.anchors = reader.anchors
        self._reader = reader
        self._depth = 0

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        self._depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        self._reader.aliases += isinstance(event, yaml.AliasEvent)
        if self._depth > limits.FRONT_MATTER_DEPTH:
            raise UnreadableError(f"its front matter is nested more than {limits.FRONT_MATTER_DEPTH} deep")
        if self._reader.aliases > limits.FRONT_MATTER_ALIASES:
            raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_ALIASES} aliases")
        return event


def _texts(value: object, depth: int = 2) -> list[str]:
    """A field's scalars. It goes no deeper than a list of lists, so aliases can't multiply."""
    if isinstance(value, dict):
        # Some tools write a scope entry as {type: path, pattern: ...}.
        value = [
            value[name] for name in ("pattern", "path", "glob") if name in value and value.get("type", "path") == "path"
        ]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item, depth - 1)] if depth else []
    return [text] if (text := str(value).strip().encode("utf-8", "replace").decode()) else []


class _Reader:
    """Reads one field at a time, and carries anchors from each to the next."""

    def __init__(self) -> None:
        self.anchors: dict[Any, Any] = {}
        self.aliases = 0

    def toml(self, lines: list[str]) -> list[str]:
        try:
            return _texts(next(iter(tomllib.loads("\n".join(lines)).values())))
        except RecursionError:
            raise ValueError("it is nested too deeply") from None

    def yaml(self, key: str, lines: list[str]) -> list[str]:
        untabbed = (line.expandtabs(2) for line in lines)
        text = "\n".join(map(self._quoted, untabbed) if key in (*SCOPE_KEYS, "scope") else untabbed)
        try:
            field = YAMLHandler().load(text, Loader=lambda stream: _Loader(stream, self))
        except yaml.YAMLError as error:
            raise ValueError(getattr(error, "problem", None) or "it is not YAML") from None
        if not isinstance(field, dict):
            raise ValueError("a space must follow the colon")
        return _texts(next(iter(field.values()), ""))

    def _quoted(self, line: str) -> str:
        """Quotes patterns that YAML would take for an alias, a tag or a collection: `*.py`, `!old`, `[id]/x`."""
        item = _ITEM.fullmatch(line)
        if not item:
            return line
        value = item[2].partition(" #")[0].strip()
        if value.startswith("[") and value.endswith("]"):
            entries = (entry.strip() for entry in _FLOW_ITEM.findall(value[1:-1].replace(", ", ",")))
            return f"{item[1]}[{', '.join(map(self._entry, filter(None, entries)))}]"
        return item[1] + (self._entry(value) if value[0] in "*!@{" or re.match(r"\[[^\]]*\]+\S", value) else value)

    def _entry(self, value: str) -> str:
        if value[0] in "\"'" or ": " in value or (value[0] == "*" and value[1:] in self.anchors):
            return value
        return "'" + value.replace("'", "''") + "'"
