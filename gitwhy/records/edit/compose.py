"""A new record, in the folder, numbering and markup of those already there."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.records.discovery import DEFAULT_FOLDER
from gitwhy.records.document import Record
from gitwhy.records.edit.draft import Draft, Splice
from gitwhy.records.markup import Syntax, heading_text, syntax_of
from gitwhy.records.naming import DATED, NUMBERED, has_own_folder, home_of, name_of_record, number_of, prefix_of
from gitwhy.records.vocabulary import Role
from gitwhy.text.filenames import name_of


class Plan(NamedTuple):
    path: str
    title: str
    heading: str
    number: str
    date: str


def home_for(records: Sequence[Record], declared: Sequence[str]) -> str:
    """The folder that `.adr-dir` or the settings name, else the one with the most records."""
    counts = Counter(home_of(record.path) for record in records)
    return next(iter(declared), None) or min(
        counts, key=lambda home: (-counts[home], len(home), home), default=DEFAULT_FOLDER
    )


def plan(title: str, home: str, records: Sequence[Record], taken: Sequence[str], date: str) -> Plan:
    """`taken` holds other paths whose numbers are in use, such as those of records planned a moment ago."""
    siblings = [record for record in records if home_of(record.path) == home]
    dated = [record for record in siblings if DATED.match(name_of_record(record.path))]
    numbered = [record for record in siblings if number_of(record.path) is not None and record not in dated]
    slug = _slug(title)
    if len(dated) > len(numbered):
        model = max(dated, key=lambda record: record.path)
        stamp = DATED.match(name := name_of_record(model.path))
        assert stamp is not None
        return Plan(
            _beside(model.path, date.replace("-", stamp[1]) + (name[stamp.end() :][:1] or "-") + slug),
            title,
            title,
            "",
            date,
        )
    if siblings and not numbered:
        return Plan(_beside(siblings[-1].path, slug), title, title, "", date)
    if not numbered:
        number = 1 + max((number_of(path) or 0 for path in taken), default=0)
        return Plan(f"{home}/{number:04}-{slug}.md".lstrip("/"), title, f"{number}. {title}", str(number), date)
    prefix = Counter(prefix_of(record.path) for record in numbered).most_common(1)[0][0]
    model = max(
        (record for record in numbered if prefix_of(record.path) == prefix), key=lambda r: number_of(r.path) or 0
    )
    number = 1 + max(number_of(path) or 0 for path in (model.path, *taken))
    parts = NUMBERED.match(name := name_of_record(model.path))
    assert parts is not None
    joint = name[parts.end() :][:1]
    name = parts[1] + str(number).zfill(len(parts[2])) + (joint + slug if joint else "")
    document = model.latest.document
    numbering = document.heading.removesuffix(document.title) if document.heading.endswith(document.title) else ""
    heading = re.sub(r"\d+(?=\D*$)", lambda old: str(number).zfill(len(old[0])), numbering) + title
    return Plan(_beside(model.path, name), title, heading, str(number), date)


def _beside(model: str, name: str) -> str:
    file = f"{name}/{name_of(model)}" if has_own_folder(model) else f"{name}.{model.rpartition('.')[2]}"
    return f"{home_of(model)}/{file}".lstrip("/")


def _slug(title: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFD", title.lower()) if not "\u0300" <= c <= "\u036f")
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return (words if len(words) <= 60 else words[:61].rpartition("-")[0] or words[:60]) or "decision"


def in_markup_of(path: str, markdown: str) -> str:
    """The packaged template, which has only headings and comments, in another markup."""
    if syntax_of(path) is Syntax.MARKDOWN:
        return markdown
    rst = syntax_of(path) is Syntax.RST
    text = re.sub(r"<!-- (.*) -->", r".. \1" if rst else r"// \1", markdown)
    return re.sub(
        r"(?m)^(#+) (.*)",
        lambda h: f"{h[2]}\n{'=-'[len(h[1]) - 1] * len(h[2])}" if rst else f"{'=' * len(h[1])} {h[2]}",
        text,
    )


def fill(template: bytes, new: Plan, sections: dict[Role, str]) -> bytes:
    """Sets the title, the date and the given sections' text. Everything else stays as the template has it."""
    draft = Draft(new.path, template)
    outline = draft.outline
    values = {"title": new.title, "number": new.number, "date": new.date, "yyyy-mm-dd": new.date, "status": "Proposed"}
    blank = re.compile(
        r"\{\{? ?(title|number|date|status) ?\}\}?|\b(TITLE|NUMBER|DATE|STATUS)\b"
        r"|[{\[]?(YYYY-MM-DD)(?:[^{}\[\]]*[}\]])?"
    )
    lines = {
        at: blank.sub(lambda m: values[m[m.lastindex or 0].lower()], text) for at, text in enumerate(outline.source)
    }
    for field in outline.front.fields:
        if field.key == "title":
            quoted = new.title.replace("\\", "\\\\").replace('"', '\\"')
            lines[field.start] = f'title{" =" if outline.front.toml else ":"} "{quoted}"'
    splices = []
    if (at := outline.title_line) is not None:
        written = heading_text(outline.lines[at])
        own_numbering = re.search(r"(?i)number", written) and re.search(r"(?i)title", written) and new.number
        lines[at] = (
            lines[at] if own_numbering and new.title in lines[at] else outline.source[at].replace(written, new.heading)
        )
        if outline.syntax is Syntax.RST:
            rules = [near for near in (at - 1, at + 1) if lines.get(near) == outline.source[at + 1]]
            lines |= dict.fromkeys(rules, outline.source[at + 1][0] * max(len(lines[at]), 3))
    elif not outline.front.values("title"):
        splices.append(draft.insertion(outline.front.stop, in_markup_of(new.path, f"# {new.heading}\n").split("\n")))
    splices += (Splice(at, 0, len(old), lines[at]) for at, old in enumerate(outline.source) if lines[at] != old)
    draft = Draft(new.path, draft.with_(sorted(splices, key=lambda splice: splice.stop or 0, reverse=True)))
    return draft.with_(splice for role, text in sections.items() for splice in _written(draft, role, text))


def _written(draft: Draft, role: Role, text: str) -> list[Splice]:
    """Puts `text` in place of a section's prompt."""
    section = next((section for section in draft.outline.sections if section.role is role), None)
    if section is None:
        return [draft.new_section(role.name.capitalize(), text.split("\n"), None)]
    first = section.start + (2 if draft.outline.syntax is Syntax.RST else 1)
    return [*map(Splice, range(first, section.stop)), draft.insertion(section.stop, ["", *text.split("\n"), ""])]
