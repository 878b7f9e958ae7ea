"""Formats a hover as Markdown or as plain text, and escapes the repository's text in it."""

from urllib.parse import quote

from gitwhy.text.inert import inert
from gitwhy.text.patterns import verbose
from gitwhy.text.prose import shorten

# Some editors show each backslash, so only what could act as markup gets one.
_CODE_OR_MARKUP = verbose(r"""
    (?P<code> (?<!`) ` [^`]+ ` (?!`) )
  | [\\`*\[\]<~] | &(?=[\w\#]+;) | (?<![^\W_])_ | _(?![^\W_])
""")


class PlainText:
    """Writes for an editor that shows no Markdown. It leaves links out."""

    def text(self, text: str, limit: int) -> str:
        """Returns repository text on one line, cut to about `limit` characters. Never put it at a line's start."""
        return shorten(inert(text), limit)

    def link(self, written: str, url: str | None) -> str:
        """Returns what `text` wrote as a link, if there is an address."""
        return written

    def label(self, words: str) -> str:
        """Returns a label of ours, in bold where that can be shown."""
        return words

    def joined(self, paragraphs: list[str]) -> str:
        """Returns the whole hover."""
        return "\n".join(paragraphs)


class Markdown(PlainText):
    """Writes Markdown, in which only a text's code spans keep their meaning."""

    def text(self, text: str, limit: int) -> str:
        return _CODE_OR_MARKUP.sub(lambda found: found["code"] or f"\\{found[0]}", super().text(text, limit))

    def link(self, written: str, url: str | None) -> str:
        return f"[{written}]({quote(url, safe='%/:?#=&@')})" if url else written

    def label(self, words: str) -> str:
        return f"**{words}**"

    def joined(self, paragraphs: list[str]) -> str:
        return "\n\n".join(paragraphs)
