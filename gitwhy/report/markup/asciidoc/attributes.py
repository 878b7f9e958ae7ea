"""A document's attributes: lines such as `:status: accepted`, which `{status}` then stands for."""

import re
from html import escape

from gitwhy.report.markup.asciidoc.inline import inline_html
from gitwhy.text.patterns import pattern

ENTRY = pattern(r":(!?\w[\w-]*!?):(?:\s+(.*))?$")
_USE = pattern(r"(?<!\\)\{([\w-]{1,100})\}")
_BUILT_IN = {"nbsp": "\xa0", "sp": " ", "empty": "", "plus": "+", "vbar": "|", "startsb": "[", "endsb": "]"}
_LAYOUT_ATTRIBUTE = pattern(
    r"toc|sect|icons|imagesdir|source-|doctype|page-|id(?:prefix|sep)|experimental|numbered|stem"
)
_VALUE_CHARACTERS = 1000
"""A longer value is not substituted, since values that repeat each other would grow without bound."""


class Attributes:
    """The attributes that have been set so far."""

    def __init__(self) -> None:
        self._values = dict(_BUILT_IN)
        self._unused: dict[str, str] = {}

    def set(self, name: str, value: str) -> None:
        """Sets one attribute."""
        self._values[name] = self.substitute(value)
        if value and not _LAYOUT_ATTRIBUTE.match(name):
            self._unused[name] = self._values[name]

    def substitute(self, text: str) -> str:
        """Returns a text with the value of each attribute that it names."""
        return _USE.sub(self._value, text)

    def unused_html(self) -> str:
        """Returns a list of the attributes that no text has shown, such as a status that is stated only there."""
        rows = (f"<dt>{escape(name)}</dt>\n<dd>{inline_html(value)}</dd>\n" for name, value in self._unused.items())
        return f'<dl class="field-list">{"".join(rows)}</dl>\n' if self._unused else ""

    def _value(self, use: re.Match[str]) -> str:
        value = self._values.get(use[1], use[0])
        if len(value) > _VALUE_CHARACTERS:
            return use[0]
        self._unused.pop(use[1], None)
        return value
