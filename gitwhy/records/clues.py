"""Scans a file's bytes for anything that might cite a record, so that few files have to be parsed.

A clue is a name or a number by which a record could be cited. A file's clues don't depend on which records exist, so
no file has to be read again when a record is added.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from gitwhy.records.naming import name_of_record, number_of, prefix_of
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS, is_document, stem_of

ANYTHING = "*"
"""Stands in for the clues of a file that has too many to keep."""
CITABLE_NAME = re.compile(r"\d\d[-_]\w*[a-zA-Z]|^[A-Za-z-]+\d+$")
"""A name that is distinct enough to cite a record without its extension: `0007-use-jwt`, `RFC-12`."""
PREFIXED_NUMBER = re.compile(r"(?i)([a-z][a-z-]*?)[-_ ]?(\d{1,6})")
WORD = re.compile(r"[\w./+-]{4,300}")

# Each pattern starts with a literal, which the engine can skip to. All are matched against lower case.
_ADR_NUMBER = rb"adr(?<![a-z]adr)s?[\W_]{0,40}?(\d{1,6})"  # ADR-7, @adr 0007, and "ADR" at the end of a line
_USUAL_PATTERNS = (
    r"-[a-z](?<=\d\d-[a-z])",  # 0007-use-jwt
    r"_[a-z](?<=\d\d_[a-z])",  # 0007_use_jwt
    rf"\.(?:{'|'.join(DOCUMENT_EXTENSIONS)})\b",  # use-jwt.md
    r"/(?:blob|tree)/",  # a forge's link
)
_PAGE_ENDING = re.compile(r"(?:/index)?(?:\.html?|\.md)?/?(?:[?#](?!/).*)?$")
# @ADR(22), @MADR(value = 22), @ADR({1, 2}), and [ADR(22)] in C#. Only other annotations may stand before it.
_ANNOTATION = re.compile(rb"^[ \t]*+(?:@\w++ ){0,5}[@\[]M?(?:ADR|Adr)\(((?:value ?= ?)?[{\"]?[\d, ]{1,60})", re.M)
_NUMBER = re.compile(rb"\d{1,6}")
_USUAL_NAME = re.compile(r"\d\d[-_][a-z]|adr[-_ ]?\d|^[a-z]{2,}-\d")
_LONGEST_WORD = 400
_MOST_CLUES = 300
_CACHED_WORDS = 20_000


def page_name(url: str) -> str:
    """The name of the document that a site shows at an address, as `0007-use-jwt` for `…/0007-use-jwt.html#why`."""
    return _PAGE_ENDING.sub("", url.lower()).rpartition("/")[2]


def annotations_in(content: bytes) -> Iterator[tuple[int, str]]:
    """Yields the line of each annotation such as `@ADR(22)`, and the comment that would cite the same."""
    line, counted = 1, 0
    for match in _ANNOTATION.finditer(content):
        line, counted = line + content.count(b"\n", counted, match.start()), match.start()
        yield line, ", ".join(f"ADR {int(number)}" for number in _NUMBER.findall(match[1]))


def unusual_patterns(record_paths: Collection[str]) -> list[str]:
    """The patterns that these records need beside the usual ones, as for a prefix of their own. Most need none."""
    prefixes = {prefix for path in record_paths if len(prefix := prefix_of(path)) > 1}
    names = {name_of_record(path).lower() for path in record_paths}
    odd_names = {name for name in names if CITABLE_NAME.search(name) and not _USUAL_NAME.search(name)}
    return [*(rf"{re.escape(prefix)}[-_ ]?\d" for prefix in sorted(prefixes)), *map(re.escape, sorted(odd_names))]


def clues_to(record_path: str) -> set[str]:
    """The clues for a record. Any file that cites it has at least one of them."""
    clues = {ANYTHING, name_of_record(record_path).lower()}
    if (number := number_of(record_path)) is not None:
        clues.add(f"{prefix_of(record_path)}#{number}")
    return clues


class ClueFinder:
    """Finds the clues in files. `unusual` is what `unusual_patterns` gave."""

    def __init__(self, unusual: Collection[str]) -> None:
        self._adr_number = re.compile(_ADR_NUMBER)
        self._patterns = [re.compile(pattern.encode("utf-8", "replace")) for pattern in (*_USUAL_PATTERNS, *unusual)]

    def may_cite(self, text: bytes) -> bool:
        """Whether a text has anything that a citation would have."""
        lowered = text.lower()
        return any(pattern.search(lowered) for pattern in (self._adr_number, *self._patterns))

    def clues_in(self, content: bytes) -> tuple[str, ...]:
        """The clues anywhere in some bytes, whether in a comment or not."""
        lowered = content.lower()
        clues: set[str] = set()
        for match in self._adr_number.finditer(lowered):
            clues.add(f"#{int(match[1])}")
            clues.update(_clues_of_word(_word_around(lowered, match.start())))
        if b"adr(" in lowered:
            clues.update(f"#{number}" for _, cited in annotations_in(content) for number in re.findall(r"\d+", cited))
        for pattern in self._patterns:
            for match in pattern.finditer(lowered):
                clues.update(_clues_of_word(_word_around(lowered, match.start())))
                if len(clues) > _MOST_CLUES:
                    return (ANYTHING,)
        return tuple(sorted(clues))


def _word_around(text: bytes, position: int) -> bytes:
    """The run of characters between white space that holds a position."""
    before = text[max(0, position - _LONGEST_WORD) : position + 1].rsplit(None, 1)[-1]
    after = text[position : position + _LONGEST_WORD].split(None, 1)[0]
    return before[:-1] + after


@lru_cache(maxsize=_CACHED_WORDS)
def _clues_of_word(raw: bytes) -> tuple[str, ...]:
    clues = []
    for name in _names_in(raw.decode("utf-8", "replace").lower()):
        clues.append(name)
        if prefixed := PREFIXED_NUMBER.fullmatch(name):
            clues.append(f"{prefixed[1].rstrip('-')}#{int(prefixed[2])}")
    return tuple(clues)


def _names_in(text: str) -> Iterator[str]:
    for word in WORD.findall(text):
        *folders, name = word.strip("./-").split("/")
        if is_document(name):
            # A record with a folder of its own goes by the folder's name.
            yield from (stem_of(name), *folders[-1:])
        elif CITABLE_NAME.search(word) or "blob" in folders or "tree" in folders:
            yield page_name(word.rstrip(".")) if "/" in word else name
