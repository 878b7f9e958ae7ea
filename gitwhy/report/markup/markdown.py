"""Markdown as HTML, with what GitHub and the common documentation sites add to it."""

from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.gfm import gfm_plugin

from gitwhy.records.inline import keep_name_with_marks
from gitwhy.report.markup.sanitising import unknown_tags_as_text
from gitwhy.text.patterns import pattern

_KIND_AND_TITLE = pattern(r"\s*\{?(\w*)\}?\s*\[?(.*?)\]?\s*$")  # ":::note Title", ":::tip[Title]"


def markdown_html(text: str) -> str:
    """Returns the HTML of a Markdown text. It is not yet safe to show."""
    return str(_parser().render(text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt().use(gfm_plugin).use(admon_plugin).use(deflist_plugin)
    parser.use(container_plugin, "admonition", validate=lambda kind, _: bool(kind.strip()), render=_admonition)
    parser.inline.ruler.before("emphasis", "name_with_marks", keep_name_with_marks)
    parser.core.ruler.after("block", "surplus_cells", _keep_surplus_cells)
    parser.core.ruler.after("block", "fenced_by_colons", _mermaid_containers_as_code)
    parser.add_render_rule("html_block", _raw_html)
    parser.add_render_rule("html_inline", _raw_html)
    return parser


def _keep_surplus_cells(state: StateCore) -> None:
    """Puts what a row has beyond its table's columns into the last cell. Markdown's own rule is to drop it."""
    lines = state.src.split("\n")
    row: list[Token] = []
    for token in state.tokens:
        if token.type == "tr_open":
            row = []
        elif token.type == "inline":
            row.append(token)
        elif token.type == "tr_close" and row and row[-1].map:
            cells = escapedSplit(lines[row[-1].map[0]].lstrip("> \t").removeprefix("|"))
            if "".join(cells[len(row) :]).strip() and cells[len(row) - 1].strip() == row[-1].content:
                row[-1].content = "|".join(cells[len(row) - 1 :]).strip().removesuffix("|")


def _mermaid_containers_as_code(state: StateCore) -> None:
    """Reads `::: mermaid`, as Azure DevOps and MyST write a diagram, as a code block."""
    lines = state.src.split("\n")
    kept: list[Token] = []
    opening: Token | None = None
    for token in state.tokens:
        if opening:
            opening = None if token.level == opening.level else opening
        elif token.type == "container_admonition_open" and token.info.strip("{} ") == "mermaid" and token.map:
            opening, source = token, "\n".join(lines[token.map[0] + 1 : token.map[1]])
            kept.append(Token("fence", "code", 0, info="mermaid", content=source, block=True))
        else:
            kept.append(token)
    state.tokens = kept


def _raw_html(_renderer: object, tokens: Sequence[Token], at: int, _options: object, _env: object) -> str:
    return unknown_tags_as_text(tokens[at].content)


def _admonition(_renderer: object, tokens: Sequence[Token], at: int, _options: object, _env: object) -> str:
    if tokens[at].nesting < 0:
        return "</div>\n"
    opening = _KIND_AND_TITLE.match(" ".join(tokens[at].info.split()))
    title = ": ".join(filter(None, (opening[1].capitalize(), opening[2]))) if opening else ""
    return f'<div class="admonition"><p class="admonition-title">{escape(title)}</p>\n'
