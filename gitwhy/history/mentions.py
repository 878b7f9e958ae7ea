"""The files, folders and records that a commit message names."""

from gitwhy.history.message import Message
from gitwhy.text.patterns import verbose

_PATH = verbose(
    r"""
    (?<![\w./@+:-])  # not the rest of a longer word, an address or a URL
    (?: [\w+-]* [./] [\w./+-]* [\w/]  # src/auth.py, docs/adr/, .gitignore
      | [A-Z][a-z]+file\b  # Makefile
    )
    """
)
# Makefile, but not docs/Makefile or Makefile.am. The capital comes first since a search then skips to capitals.
_BUILD_FILE = verbose(r"[A-Z] (?<![\w./-][A-Z]) [a-z]+file\b (?![./-]\w)")
# ADR-0007, adr/0007, ADRs #7
_RECORD_NUMBER = verbose(r"(?:ADR|adr)s? [-_ \#/]{0,2} (\d{1,6}) \b")

# These two start with a fixed character, which makes them quick enough to spare most words the patterns above.
_REST_OF_PATH = verbose(r"/\S* | \.\S+")
_FILE_ENDING_WORD = verbose(r"file (?<=[a-z]file)")

_MOST_MENTIONS = 40
_PATH_CHARACTERS = 300


def mentions_of(message: Message) -> list[tuple[str, str]]:
    """Returns what could be a file or folder, by its last name and as written; and cited records, as `ADR 7`."""
    text = " ".join([message.subject, *message.paragraphs])
    words = _words_like_paths(text)
    if _FILE_ENDING_WORD.search(text):
        words += _BUILD_FILE.findall(text)
    found = [path.removeprefix("./") for path in _PATH.findall(" ".join(words))] if words else []
    if "ADR" in text or "adr" in text:
        found += [f"ADR {int(number)}" for number in _RECORD_NUMBER.findall(text)]
    if not found:
        return []
    distinct = dict.fromkeys(found)
    # A message that lists many files is about none of them.
    if len(distinct) > _MOST_MENTIONS:
        return []
    return [(path.rstrip("/").rpartition("/")[2], path) for path in distinct]


def _words_like_paths(text: str) -> list[str]:
    """Returns the words that hold a slash, or a dot before their end, without splitting the whole text into words."""
    words = []
    start = 0
    while rest := _REST_OF_PATH.search(text, start):
        words.append(text[start : rest.end()].rsplit(None, 1)[-1][:_PATH_CHARACTERS])
        start = rest.end()
    return words
