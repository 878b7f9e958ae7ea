"""python-frontmatter's handlers for YAML and TOML, set up for records. Importing this module imports PyYAML."""

import re
from functools import partial
from typing import Any

import yaml
from frontmatter.default_handlers import BaseHandler, YAMLHandler

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.toml import read_toml

_TAB_WIDTH = 2
_ITEM = pattern(r"(\s*+- +|\s++paths: +|[^\s#:][^:]{0,80}: +)(\S.*)")  # `- value`, `key: value`
_FLOW_ITEM = verbose(r"""
    "[^"]*+" | '[^']*+'
  | (?: \{[^{}]*+\} | \[[^\[\]]*+\] | [^,] )+        # the comma in src/{a,b} ends no item
""")
_HOLDS_PATHS = pattern(r"\s*+(?:paths: |- +[*!])")  # `paths: [*.py]`, `- !old`
_OPENS_WITH_BRACKETS = pattern(r"\[[^\]]*+\]+\S")  # [id]/page.tsx


def handler_for(text: str) -> "YamlFrontMatter | TomlFrontMatter | None":
    """Returns a new handler for the front matter that `text` opens with, or None if it opens with none."""
    return next((handler for handler in (YamlFrontMatter(), TomlFrontMatter()) if handler.detect(text)), None)


class TomlFrontMatter(BaseHandler):
    """Reads TOML with tomllib. The library's own handler needs another package."""

    FM_BOUNDARY = re.compile(r"^\+\+\+[^\S\n]*+$", re.M)

    def load(self, fm: str) -> dict[str, Any]:
        """Returns the fields in `fm`. Raises `ValueError` with the reason if it can't be parsed."""
        return read_toml(fm)

    def quote_patterns(self, line: str) -> str:
        """Returns the line as it is, since TOML's strings always have quotes."""
        return line


class YamlFrontMatter(YAMLHandler):
    """Reads the YAML of one document. Anchors, and the counts against the limits, carry over between calls."""

    FM_BOUNDARY = re.compile(r"^(?:---|(?<=\n)\.\.\.)[^\S\n]*+$", re.M)  # YAML may also end with three dots.

    def __init__(self) -> None:
        super().__init__()
        self.anchors: dict[Any, Any] = {}
        self.aliases = 0
        self.parts = 0

    def load(self, fm: str, **_: object) -> dict[str, Any]:
        """Returns the fields in `fm`. Raises `ValueError` with the reason if it can't be parsed."""
        try:
            fields = super().load(fm.expandtabs(_TAB_WIDTH), Loader=partial(_LimitedLoader, handler=self))
        except yaml.YAMLError as error:
            raise ValueError(getattr(error, "problem", None) or "it is not YAML") from None
        if not isinstance(fields, dict):
            raise ValueError("a space must follow the colon")
        return fields

    def node(self, text: str) -> yaml.Node | None:
        """Returns YAML as nodes, which know their lines. Raises `yaml.YAMLError` if it can't be parsed."""
        lines = (line.expandtabs(_TAB_WIDTH) for line in text.split("\n"))
        quoted = (self.quote_patterns(line) if _HOLDS_PATHS.match(line) else line for line in lines)
        return _LimitedLoader("\n".join(quoted), self).get_single_node()

    def quote_patterns(self, line: str) -> str:
        """Quotes patterns that YAML would take for an alias, a tag or a collection: `*.py`, `!old`, `[id]/x`."""
        item = _ITEM.fullmatch(line.expandtabs(_TAB_WIDTH))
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


class _LimitedLoader(yaml.BaseLoader):
    """A YAML loader that reads every scalar as text, ignores tags, and stops as soon as a limit is passed."""

    def __init__(self, text: str, handler: YamlFrontMatter) -> None:
        super().__init__(text)
        self.anchors = handler.anchors
        self._handler = handler
        self._depth = 0

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        self._depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        self._handler.aliases += isinstance(event, yaml.AliasEvent)
        self._handler.parts += 1
        if self._depth > limits.FRONT_MATTER_DEPTH:
            raise UnreadableError(f"its front matter is nested more than {limits.FRONT_MATTER_DEPTH} deep")
        if self._handler.aliases > limits.FRONT_MATTER_ALIASES:
            raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_ALIASES} aliases")
        if self._handler.parts > limits.FRONT_MATTER_PARTS:
            raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_PARTS:,} parts")
        return event
