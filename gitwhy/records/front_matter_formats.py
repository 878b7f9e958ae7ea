"""The texts in one field of YAML or TOML front matter. This is imported only for a document that has some."""

from typing import Any

import yaml

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.toml import read_toml

_LIST_DEPTH = 2
_TAB_WIDTH = 2
# Most fields are a few words on one line, which mean what they say. The YAML parser is slow, and is spared those.
_PLAIN_FIELD = verbose(r"""
    [A-Za-z][\w-]*+ :[ ]++
    (?: (\w[\w ,.()/@+-]*+) | "([\w ,.()/@+:-]*+)"[ ]*+ )       # status: accepted, title: "7: Use X"
""")
_ITEM = pattern(r"(\s*+- +|\s++paths: +|[^\s#:][^:]{0,80}: +)(\S.*)")  # `- value`, `key: value`
_FLOW_ITEM = verbose(r"""
    "[^"]*+" | '[^']*+'
  | (?: \{[^{}]*+\} | \[[^\[\]]*+\] | [^,] )+        # the comma in src/{a,b} ends no item
""")
_HOLDS_PATHS = pattern(r"\s*+(?:paths: |- +[*!])")  # `paths: [*.py]`, `- !old`
_OPENS_WITH_BRACKETS = pattern(r"\[[^\]]*+\]+\S")  # [id]/page.tsx


class FieldReader:
    """Reads the fields of one document in turn. YAML anchors, and the counts against the limits, carry over."""

    def __init__(self, *, toml: bool) -> None:
        self._toml = toml
        self.anchors: dict[Any, Any] = {}
        self.aliases = 0
        self.parts = 0

    def values(self, lines: list[str], *, holds_patterns: bool) -> list[str]:
        """Returns the texts in a field. Raises `ValueError` with the reason if it can't be parsed."""
        if self._toml:
            return _texts(next(iter(read_toml("\n".join(lines)).values())))
        if len(lines) == 1 and (field := _PLAIN_FIELD.fullmatch(lines[0])):
            return _texts(field[field.lastindex or 0])
        lines = [line.expandtabs(_TAB_WIDTH) for line in lines]
        text = "\n".join(map(self._with_quotes, lines) if holds_patterns else lines)
        try:
            mapping = _Loader(text, self).get_single_data()
        except yaml.YAMLError as error:
            raise ValueError(getattr(error, "problem", None) or "it is not YAML") from None
        if not isinstance(mapping, dict):
            raise ValueError("a space must follow the colon")
        return _texts(next(iter(mapping.values()), ""))

    def node(self, text: str) -> yaml.Node | None:
        """Returns YAML as nodes, which know their lines. Raises `yaml.YAMLError` if it can't be parsed."""
        lines = (line.expandtabs(_TAB_WIDTH) for line in text.split("\n"))
        quoted = (self._with_quotes(line) if _HOLDS_PATHS.match(line) else line for line in lines)
        return _Loader("\n".join(quoted), self).get_single_node()

    def _with_quotes(self, line: str) -> str:
        """Quotes patterns that YAML would take for an alias, a tag or a collection: `*.py`, `!old`, `[id]/x`."""
        item = _ITEM.fullmatch(line)
        if not item:
            return line
        lead, value = item[1], item[2].partition(" #")[0].strip()
        if value.startswith("[") and value.endswith("]"):
            entries = (entry.strip() for entry in _FLOW_ITEM.findall(value[1:-1].replace(", ", ",")))
            return f"{lead}[{', '.join(self._quoted(entry) for entry in entries if entry)}]"
        if value[0] in "*!@{" or _OPENS_WITH_BRACKETS.match(value):
            return lead + self._quoted(value)
        return lead + value

    def _quoted(self, value: str) -> str:
        is_alias = value[0] == "*" and value[1:] in self.anchors
        if value[0] in "\"'" or ": " in value or is_alias:
            return value
        return "'" + value.replace("'", "''") + "'"


class _Loader(yaml.BaseLoader):
    """Scalars stay text and tags mean nothing. It stops at the first event past a limit."""

    def __init__(self, text: str, reader: FieldReader) -> None:
        super().__init__(text)
        self.anchors = reader.anchors
        self._reader = reader
        self._depth = 0

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        self._depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        self._reader.aliases += isinstance(event, yaml.AliasEvent)
        self._reader.parts += 1
        if self._depth > limits.FRONT_MATTER_DEPTH:
            raise UnreadableError(f"its front matter is nested more than {limits.FRONT_MATTER_DEPTH} deep")
        if self._reader.aliases > limits.FRONT_MATTER_ALIASES:
            raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_ALIASES} aliases")
        if self._reader.parts > limits.FRONT_MATTER_PARTS:
            raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_PARTS:,} parts")
        return event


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
