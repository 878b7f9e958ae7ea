"""Adds patterns to a record's declared scope."""

import json
import re
from collections.abc import Sequence

from gitwhy.errors import UnreadableError
from gitwhy.records.edit.editor import Editor, Splice, keeps_every_word
from gitwhy.records.front_matter import SCOPE_KEYS, Field
from gitwhy.records.headings import SectionRole
from gitwhy.records.markup import Syntax
from gitwhy.records.outline import Section
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings

_ITEM_FORMS = {Syntax.MARKDOWN: "- `{}`", Syntax.RST: "- ``{}``", Syntax.ASCIIDOC: "* `{}`"}
_YAML_MARKER = "  - "
_LIST_ITEM = re.compile(r"\s*[-*+] ")
_YAML_ITEM = re.compile(r"\s*- ")
_COMMENT = re.compile(r"(?:^|\s)#")
_KEY = re.compile(r"[^:=]*[:=]")


def with_scope(path: str, content: bytes, patterns: Sequence[str], settings: Settings) -> bytes:
    """Returns the record with the patterns added, or raises `UnreadableError` if they wouldn't read back.

    They go where the scope already is, else into the front matter, else into a closing section.
    """
    before = parse_document(path, content, settings)
    added = [pattern for pattern in dict.fromkeys(patterns) if pattern not in before.scope]
    if not added:
        return content
    editor = Editor(path, content)
    edited = editor.apply(_splices(editor, added))
    if not keeps_every_word(content, edited):
        # Rewriting the field would drop a comment or an entry that is not a path.
        edited = editor.apply([editor.new_section("Affected paths", _items(editor, added), None)])
    after = parse_document(path, edited, settings)
    if set(after.scope) != {*before.scope, *added} or after.status is not before.status:
        raise UnreadableError(after.problems[0] if after.problems else "the new scope would not read back as given")
    return edited


def _items(editor: Editor, patterns: list[str]) -> list[str]:
    return [_ITEM_FORMS[editor.outline.syntax].format(pattern) for pattern in patterns]


def _splices(editor: Editor, patterns: list[str]) -> list[Splice]:
    outline, front = editor.outline, editor.outline.front
    items = _items(editor, patterns)
    if sections := [section for section in outline.sections if section.role is SectionRole.PATHS]:
        return [_added_to_section(editor, sections[-1], items)]
    if fields := [field for field in front.fields if field.key in SCOPE_KEYS]:
        return _added_to_field(editor, fields[-1], patterns)
    if front.toml:
        return [editor.insertion(front.first, [f"paths = {_quoted(patterns)}"])]
    if front.stop:
        return [editor.insertion(front.stop - 1, ["paths:", *(_YAML_MARKER + _quoted(each) for each in patterns)])]
    return [editor.new_section("Affected paths", items, None)]


def _added_to_section(editor: Editor, section: Section, items: list[str]) -> Splice:
    source = editor.outline.source
    last = max(at for at in range(section.start, section.stop) if source[at].strip())
    return editor.insertion(last + 1, items if _LIST_ITEM.match(source[last]) else ["", *items])


def _added_to_field(editor: Editor, field: Field, patterns: list[str]) -> list[Splice]:
    """Returns the splices that extend a list in brackets, turn a single value into one, or extend a block list."""
    code = {at: _COMMENT.split(editor.outline.source[at])[0].rstrip() for at in range(field.start, field.stop)}
    last = max(at for at, text in code.items() if text)
    key = _KEY.match(editor.outline.source[field.start])
    value_start = key.end() if key else 0
    value = code[field.start][value_start:].strip()
    if value.startswith("[") and code[last].endswith("]"):
        bracket = len(code[last]) - 1
        comma = "" if "".join(code.values())[:-1].rstrip().endswith(("[", ",")) else ", "
        return [Splice(last, bracket, bracket, comma + ", ".join(map(_quoted, patterns)))]
    if value:
        whole = Splice(field.start, value_start, len(code[field.start]), f" {_quoted([*field.values, *patterns])}")
        return [whole, *map(Splice, range(field.start + 1, last + 1))]
    marker = next((item[0] for text in code.values() if (item := _YAML_ITEM.match(text))), _YAML_MARKER)
    return [editor.insertion(last + 1, [marker + _quoted(pattern) for pattern in patterns])]


def _quoted(value: str | list[str]) -> str:
    """Returns a value as JSON, whose strings and lists are also YAML's and TOML's."""
    return json.dumps(value, ensure_ascii=False)
