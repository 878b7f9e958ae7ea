"""Adding checks to a record."""

from collections.abc import Sequence

import yaml

from gitwhy.errors import UnreadableError
from gitwhy.records.check_lists import is_about_comments
from gitwhy.records.checks import checks_sections
from gitwhy.records.document import Check
from gitwhy.records.edit.editor import Editor
from gitwhy.records.markup import Syntax
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings


def with_checks(path: str, content: bytes, checks: Sequence[Check], settings: Settings) -> bytes:
    """Returns the record with a block of checks under its "Checks" heading, or raises `UnreadableError`."""
    if not checks:
        return content
    editor = Editor(path, content)
    listed = yaml.safe_dump(list(map(_fields, checks)), sort_keys=False, allow_unicode=True, width=float("inf"))
    block = _code_block(listed.splitlines(), editor.outline.syntax)
    if sections := checks_sections(editor.outline):
        edited = editor.apply([editor.paragraphs_at(sections[-1].stop, block)])
    else:
        edited = editor.apply([editor.new_section("Checks", block, None)])
    written = {check._replace(line=0) for check in parse_document(path, edited, settings).checks}
    if any(check._replace(line=0) not in written for check in checks):
        raise UnreadableError("the checks would not read back as given")
    return edited


def _fields(check: Check) -> dict[str, object]:
    fields: dict[str, object] = {check.kind.value: check.pattern}
    if check.paths:
        fields["paths"] = list(check.paths)
    if check.message:
        fields["message"] = check.message
    if check.reads_comments != is_about_comments(check.pattern):
        fields["comments"] = check.reads_comments
    return fields


def _code_block(lines: list[str], syntax: Syntax) -> list[str]:
    if syntax is Syntax.RST:
        return [".. code-block:: yaml", "", *(f"   {line}" for line in lines)]
    return ["[source,yaml]", "----", *lines, "----"] if syntax is Syntax.ASCIIDOC else ["```yaml", *lines, "```"]
