"""Chooses a new record's path and heading, following the folder and numbering of the existing records."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.records.discovery import DEFAULT_FOLDER
from gitwhy.records.document import Document, Record
from gitwhy.records.naming import DATED, NUMBERED, has_own_folder, home_of, name_of_record, number_of, prefix_of
from gitwhy.text.filenames import name_of

_SLUG_CHARACTERS = 60
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_LAST_NUMBER = re.compile(r"\d+(?=\D*$)")


class NewRecord(NamedTuple):
    """A new record's path and heading. `number` is empty where records are not numbered."""

    path: str
    title: str
    heading: str
    number: str
    date: str


def home_for(records: Sequence[Record], declared: Sequence[str]) -> str:
    """Returns the folder that `.adr-dir` or the settings name, else the one with the most records."""
    if declared and declared[0]:
        return declared[0]
    counts = Counter(home_of(record.path) for record in records)
    return min(counts, key=lambda home: (-counts[home], len(home), home), default=DEFAULT_FOLDER)


def plan_record(title: str, home: str, records: Sequence[Record], taken: Sequence[str], date: str) -> NewRecord:
    """Returns the plan for a record that is named like most of those in the folder `home`.

    `taken` holds other paths whose numbers are in use, such as those of records planned a moment ago.
    """
    siblings = [record for record in records if home_of(record.path) == home]
    dated = {record.path for record in siblings if DATED.match(name_of_record(record.path))}
    numbered = [record for record in siblings if number_of(record.path) is not None and record.path not in dated]
    if len(dated) > len(numbered):
        return NewRecord(_dated_like(max(dated), date, _slug(title)), title, title, "", date)
    if numbered:
        example = _highest(numbered)
        number = _next_number([example.path, *taken])
        heading = _numbering_like(example.latest.document, number) + title
        return NewRecord(_numbered_like(example.path, number, _slug(title)), title, heading, str(number), date)
    if siblings:
        return NewRecord(_path_beside(siblings[-1].path, _slug(title)), title, title, "", date)
    number = _next_number(taken)
    return NewRecord(
        f"{home}/{number:04}-{_slug(title)}.md".lstrip("/"), title, f"{number}. {title}", str(number), date
    )


def _highest(records: list[Record]) -> Record:
    """Returns the record with the highest number, among those with the most usual prefix."""
    [(prefix, _)] = Counter(prefix_of(record.path) for record in records).most_common(1)
    series = (record for record in records if prefix_of(record.path) == prefix)
    return max(series, key=lambda record: number_of(record.path) or 0)


def _next_number(paths: Sequence[str]) -> int:
    return 1 + max((number_of(path) or 0 for path in paths), default=0)


def _dated_like(example: str, date: str, slug: str) -> str:
    name = name_of_record(example)
    stamp = DATED.match(name)
    assert stamp is not None
    gap = name[stamp.end() :][:1] or "-"
    return _path_beside(example, date.replace("-", stamp["separator"]) + gap + slug)


def _numbered_like(example: str, number: int, slug: str) -> str:
    name = name_of_record(example)
    parts = NUMBERED.match(name)
    assert parts is not None
    numbering = parts["prefix"] + str(number).zfill(len(parts["number"]))
    gap = name[parts.end() :][:1]
    return _path_beside(example, numbering + gap + slug if gap else numbering)


def _numbering_like(example: Document, number: int) -> str:
    """Returns what stands before the title in the example's heading, such as "ADR-007: ", with the new number."""
    numbering = example.heading.removesuffix(example.title) if example.heading.endswith(example.title) else ""
    return _LAST_NUMBER.sub(lambda old: str(number).zfill(len(old[0])), numbering)


def _path_beside(example: str, name: str) -> str:
    file = f"{name}/{name_of(example)}" if has_own_folder(example) else f"{name}.{example.rpartition('.')[2]}"
    return f"{home_of(example)}/{file}".lstrip("/")


def _slug(title: str) -> str:
    """Returns a title's words, without accents and joined by hyphens. A long one is cut after a word."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", title.lower()))
    # In many scripts a vowel is a mark on its consonant, which `\w` doesn't match.
    kept = (each if unicodedata.category(each)[0] in "LNM" else " " for each in unicodedata.normalize("NFC", bare))
    slug = "-".join(word for word in "".join(kept).split() if any(map(str.isalnum, word)))
    if len(slug) > _SLUG_CHARACTERS:
        return slug[: _SLUG_CHARACTERS + 1].rpartition("-")[0] or slug[:_SLUG_CHARACTERS]
    return slug or "decision"
