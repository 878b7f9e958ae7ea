"""Passages of records, docs and changelogs."""

import re
from collections.abc import Iterable, Iterator

from gitwhy.reasons.passage import Passage, PassageKind, passage_terms
from gitwhy.text.blocks import blocks_of
from gitwhy.text.decoding import document_lines, text_of
from gitwhy.text.filenames import extension_of, folder_of, is_document, is_test, is_vendored, name_of, stem_of
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import shorten
from gitwhy.text.words import terms

_NOT_DOCS = pattern(r"(?i)licen[sc]e.*|copying.*|notice|authors|contributors|thanks|.*template.*|code.of.conduct")
_PLAIN_DOCS = pattern(r"(?i)(?:^|/)(?:(?:docs?|documentation)/.*\.txt|[^/]*\.rdoc|(?:readme|faq|hacking)(?:\.txt)?)$")
_LOG_NAME = verbose(
    r"""(?: \d+[-_] )?                                # 00-RELEASENOTES
    (?: change[-_]?logs? | changes | history | news | releases | rel(?:ease)?[-_]?notes | whats[-_]?new )
    (?: [-_.] (?: v?\d[\w.]* | unreleased | pending | next | dev | old | archive ) )?""",
    re.I,
)
_LOG_FOLDER = verbose(
    r"""[._]? (?: change[-_]?logs? | changes | changesets? | news | newsfragments | releases | rel(?:ease)?[-_]?notes
    | whats[-_]?new | upcoming[-_]changes | unreleased ) (?: \.d )?""",
    re.I,
)
_PROSE = ("", "md", "markdown", "mdx", "rst", "txt", "adoc", "asciidoc", "rdoc", "org", "textile")
# towncrier names a fragment `4718.bugfix`; reno, changie and GitLab write theirs in YAML.
_FRAGMENTS = ("bugfix", "feature", "removal", "misc", "fix", "change", "security", "breaking", "bug", "yml", "yaml")
_NOT_ENTRIES = ("readme", "template", "_template", "index", "config", ".gitkeep", ".gitignore", ".keep")
_VERSION = pattern(r"(?<![\w.])v?(\d+\.\d+(?:\.\d+){0,2}(?:[-.]?(?:alpha|beta|rc|a|b|pre)[.-]?\d*)?)(?!\w|\.\w)")
_YAML_KEY = pattern(r"^\s*(?:- )?(?:\w+:(?: |$))?\s*(?:[|>][-+]?$)?")
_FRONT_MATTER_LINES = 200
_LONGEST_LINE = 1000


def is_changelog(path: str) -> bool:
    """Whether the path is that of a changelog, of one release's notes, or of a fragment."""
    name, extension = name_of(path), extension_of(path)
    is_text = extension in _PROSE or extension in _FRAGMENTS or extension.isdigit()
    is_fragment = is_text and any(map(_LOG_FOLDER.fullmatch, folder_of(path).split("/")))
    is_named_so = _LOG_NAME.fullmatch(stem_of(path) if extension in _PROSE else name)
    is_log = is_named_so or (is_fragment and stem_of(path).lower() not in _NOT_ENTRIES)
    return bool(is_log) and not is_vendored(path) and not is_test(path)


def is_doc(path: str) -> bool:
    """Whether a file is this project's own documentation."""
    is_prose = is_document(path) or _PLAIN_DOCS.search(path)
    return bool(is_prose) and not (is_vendored(path) or is_test(path) or _NOT_DOCS.fullmatch(stem_of(path)))


def document_passages(path: str, content: bytes) -> list[Passage]:
    """The passages of a doc, each labelled with its title."""
    return _prose(path, document_lines(text_of(content)))


def record_passages(path: str, content: bytes) -> list[Passage]:
    """A record's prose, and each other line with a word that the prose lacks: of a table, its tags or its code."""
    lines = document_lines(text_of(content))
    found = _prose(path, lines)
    title = found[0].label if found else ""
    known = {term for passage in found for term in passage_terms(passage)}.union(terms(title))
    for number, line in enumerate(lines, 1):
        text = shorten(line, _LONGEST_LINE).strip("#| ")
        if not known.issuperset(own := terms(text)):
            known.update(own)
            found.append(Passage(PassageKind.DOC, text, "", None, path, "", number, number, title))
    return found


def entry_lines(path: str, lines: Iterable[str]) -> Iterator[str]:
    """A changelog's lines. In a fragment of YAML, each value starts an entry of its own."""
    is_yaml = extension_of(path) in ("yml", "yaml")
    for line in lines:
        yield _YAML_KEY.sub(lambda key: "- " if key[0].strip() else "", line, count=1) if is_yaml else line


def changelog_passages(path: str, content: bytes) -> list[Passage]:
    """A changelog's entries, each labelled with its version if it has one."""
    found, version = [], ""
    seen: set[str] = set()
    for text, line, end, headings in blocks_of(entry_lines(path, document_lines(text_of(content)))):
        for heading in (each for each in (stem_of(path), *headings) if each not in seen):
            seen.add(heading)
            if number := _VERSION.search(heading.partition("](")[0]):
                version = number[1]
            elif "unreleased" in heading.lower():
                version = ""
        found.append(Passage(PassageKind.CHANGELOG, text, "", None, path, "", line, end, version))
    return found


def _prose(path: str, lines: list[str]) -> list[Passage]:
    # Front matter holds fields, and no prose.
    skipped = lines.index("---", 1) + 1 if lines[:1] == ["---"] and "---" in lines[1:_FRONT_MATTER_LINES] else 0
    return [
        Passage(
            PassageKind.DOC, text, headings[-1] if headings else "", None, path, "", line, end, "".join(headings[:1])
        )
        for text, line, end, headings in blocks_of(lines[skipped:], skipped + 1)
    ]
