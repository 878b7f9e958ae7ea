"""Adding patterns to a record's declared scope."""

import json
import re
from collections.abc import Sequence

from gitwhy.errors import UnreadableError
from gitwhy.records.edit.draft import Draft, Splice
from gitwhy.records.front_matter import SCOPE_KEYS, Field
from gitwhy.records.markup import Syntax
from gitwhy.records.parse import parse_document
from gitwhy.records.vocabulary import Role
from gitwhy.settings import Settings


def with_scope(path: str, content: bytes, patterns: Sequence[str], settings: Settings) -> bytes:
    """The patterns go where the scope already is, else into the front matter, else into a closing section."""
    before = parse_document(path, content, settings)
    added = [pattern for pattern in dict.fromkeys(patterns) if pattern not in before.scope]
    if not added:
        return content
    draft = Draft(path, content)
    edited = draft.with_(_splices(draft, added))
    after = parse_document(path, edited, settings)
    if set(after.scope) != {*before.scope, *added} or after.status is not before.status:
        raise UnreadableError(after.problems[0] if after.problems else "the new scope would not read back as given")
    return edited


def _splices(draft: Draft, patterns: list[str]) -> list[Splice]:
    outline = draft.outline
    tick = "``" if outline.syntax is Syntax.RST else "`"
    items = [f"{'*' if outline.syntax is Syntax.ASCIIDOC else '-'} {tick}{pattern}{tick}" for pattern in patterns]
    if sections := [section for section in outline.sections if section.role is Role.PATHS]:
        last = max(at for at in range(sections[-1].start, sections[-1].stop) if outline.source[at].strip())
        in_list = re.match(r"\s*[-*+] ", outline.source[last])
        return [draft.insertion(last + 1, items if in_list else ["", *items])]
    if fields := [field for field in outline.front.fields if field.key in SCOPE_KEYS]:
        return _extend(draft, fields[-1], patterns)
    if outline.front.toml:
        return [draft.insertion(outline.front.first, [f"paths = {_quoted(patterns)}"])]
    if outline.front.stop:
        return [
            draft.insertion(outline.front.stop - 1, ["paths:", *(f"  - {_quoted(pattern)}" for pattern in patterns)])
        ]
    return [draft.new_section("Affected paths", items, None)]


def _extend(draft: Draft, field: Field, patterns: list[str]) -> list[Splice]:
    source = draft.outline.source
    code = {at: re.split(r"(?:^|\s+)#", source[at])[0].rstrip() for at in range(field.start, field.stop)}
    last = max(at for at, text in code.items() if text)
    key = re.match(r"[^:=]*[:=]", source[field.start])
    value_at = key.end() if key else 0
    value = code[field.start][value_at:].strip()
    if value.startswith("[") and code[last].endswith("]"):
        at = len(code[last]) - 1
        separated = "".join(code.values())[:-1].rstrip().endswith(("[", ","))
        return [Splice(last, at, at, ("" if separated else ", ") + _quoted(patterns)[1:-1])]
    if value:
        whole = f" {_quoted([*field.values, *patterns])}"
        return [
            Splice(field.start, value_at, len(code[field.start]), whole),
            *map(Splice, range(field.start + 1, last + 1)),
        ]
    marker = next((item[0] for text in code.values() if (item := re.match(r"\s*- ", text))), "  - ")
    return [draft.insertion(last + 1, [marker + _quoted(pattern) for pattern in patterns])]


def _quoted(value: str | list[str]) -> str:
    """JSON strings and lists are also YAML's and TOML's."""
    return json.dumps(value, ensure_ascii=False)
