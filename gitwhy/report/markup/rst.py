"""reStructuredText as HTML. Sphinx's links and notes are kept, and the rest of what it adds is shown as written."""

import textwrap
from html import escape
from urllib.parse import quote

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Directive, directives
from docutils.writers import html5_polyglot

from gitwhy.text.patterns import pattern, verbose

_SETTINGS = {
    # These three keep a text from reading files and addresses, and keep a docutils.conf from allowing it again.
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "_disable_config": True,
    "embed_stylesheet": False,
    "stylesheet_path": [],
    "doctitle_xform": False,
    "docinfo_xform": False,
    "initial_header_level": 1,
    "syntax_highlight": "none",
    "math_output": "LaTeX",
    "toc_backlinks": False,
    "warning_stream": False,
    "halt_level": 5,
    "traceback": True,
}
_SPHINX_ROLE = verbose(r"""
    :(?P<role>[\w:-]+): `
    (?: (?P<text>[^`<]+) < (?P<target>[^`>]+) > | (?P<both>[^`]+) ) `      # :ref:`text <target>`, :doc:`target`
""")
_LINKING_ROLES = ("ref", "doc", "download", "any", "numref")
_PROSE_ROLES = ("term", "dfn", "abbr", "guilabel", "menuselection")
_SPHINX_NOTES = {
    "seealso": "See also",
    "todo": "To do",
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
}
_LEADING_OPTIONS = pattern(r"\A(?: +:[\w-]+:.*\n?)+")
_SPHINX_CODE_OPTIONS = verbose(r"""(?m)
    ^ (?P<directive> [ ]* \.\.[ ](?:code-block|sourcecode|code):: .* \n )
    (?P<options> (?: [ ]+ :[\w-]+: .* \n )++ )
""")


def rst_html(text: str) -> str:
    """Returns the HTML of a reStructuredText document. It is not yet safe to show."""
    writer = html5_polyglot.Writer()
    writer.translator_class = _RstTranslator
    # docutils refuses a code block that has one of Sphinx's options, and they only change how it looks.
    text = _SPHINX_CODE_OPTIONS.sub(r"\g<directive>", text)
    return publish_parts(text, writer=writer, settings_overrides=_SETTINGS)["body"]


class _SphinxNote(Directive):
    """One of the admonitions that Sphinx adds. Its text may start on the directive's own line."""

    has_content = True
    option_spec = dict.fromkeys(("class", "name", "collapsible"), directives.unchanged)

    def run(self) -> list[nodes.Node]:
        note = nodes.admonition("", nodes.title("", _SPHINX_NOTES[self.name.lower()]))
        self.state.nested_parse(self.content, self.content_offset, note)
        return [note]


class _Mermaid(Directive):
    """A diagram, as sphinxcontrib-mermaid has it. One that is in another file is shown as it was written."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        source = _LEADING_OPTIONS.sub("", self.block_text.partition("\n")[2])
        if not source.strip():
            return [nodes.literal_block("", self.block_text)]
        return [nodes.literal_block("", textwrap.dedent(source).strip("\n"), classes=["mermaid"])]


directives.register_directive("mermaid", _Mermaid)
for _name in _SPHINX_NOTES:
    directives.register_directive(_name, _SphinxNote)


class _RstTranslator(html5_polyglot.HTMLTranslator):
    """Writes plain images and code blocks, and shows the source of whatever docutils can't parse."""

    def visit_image(self, node: nodes.image) -> None:
        # The usual method may open the file, to measure or embed it.
        self._write(f'<img src="{escape(node["uri"])}" alt="{escape(node.get("alt", ""))}">')

    def visit_literal_block(self, node: nodes.literal_block) -> None:
        language = node["classes"][-1] if node["classes"] else ""
        self._write(f'<pre><code class="language-{escape(language)}">{escape(node.astext())}</code></pre>\n')

    def visit_literal(self, node: nodes.literal) -> None:
        self._write(f"<code>{escape(node.astext())}</code>")

    def visit_section(self, node: nodes.section) -> None:
        if "system-messages" in node["classes"]:
            raise nodes.SkipNode
        super().visit_section(node)

    def visit_system_message(self, node: nodes.system_message) -> None:
        # A heading whose underline is too short is shown all the same, and needs no copy of its source.
        is_shown_anyway = "line too short" in node.children[0].astext() if node.children else False
        sources = [] if is_shown_anyway else node.findall(nodes.literal_block)
        self._write("".join(f"<pre><code>{escape(source.astext())}</code></pre>\n" for source in sources))

    def visit_problematic(self, node: nodes.problematic) -> None:
        role = _SPHINX_ROLE.fullmatch(" ".join(node.astext().split()))
        if not role:
            self._write(escape(node.astext()))
            return
        text = escape((role["text"] or role["both"]).strip())
        name = role["role"].removeprefix("std:")
        if name in _LINKING_ROLES:
            # `embedding.py` gives a reference with no text of its own the title of its target.
            target = quote(role["target"] or role["both"])
            self._write(f'<a class="reference-role" href="{target}">{text if role["text"] else ""}</a>')
        else:
            self._write(f"<em>{text}</em>" if name in _PROSE_ROLES else f"<code>{text}</code>")

    def _write(self, html: str) -> None:
        """Writes HTML in place of the node that is being visited and all that it holds."""
        self.body.append(html)
        raise nodes.SkipNode
