"""`.gitwhy.toml`: the few things that discovery can't work out."""

import posixpath
import re
import reprlib
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.text.decoding import decode, document_lines
from gitwhy.text.safe_regex import safe_regex
from gitwhy.text.toml import read_toml

FILE = ".gitwhy.toml"
_KEYS = {"records": ("include", "exclude"), "docs": ("wiki",), "approvals": ("signers", "required")}
_STATUSES = ("accepted", "proposed", "rejected", "deprecated", "superseded", "none")
_LAYOUT = (
    'it takes [records] include and exclude (lists of folders), [statuses] "word" = "status", [docs] wiki, '
    '[approvals] signers and required, and [links] "pattern" = "address"'
)
_MOST_TRACKERS = 50
# What a message says can be part of the path or the query, and never of the host.
_TRACKER_URL = r"(?i)https?://[\w.-]+(?::\d+)?[/?#][!#-;=?-\[\]-~]*"


class Approvals(NamedTuple):
    """The allowed-signers file that lists the approvers, and how many of them must sign. 0 lets a commit decide."""

    signers: str = ""
    required: int = 0


class Tracker(NamedTuple):
    """The pattern of a tracker's tickets, and their address with `{id}` or `{number}` in it."""

    pattern: str
    url: str


class Settings(NamedTuple):
    """Where records are and are not, and a team's own status words, wiki, approvers and trackers."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    statuses: tuple[tuple[str, str], ...] = ()
    wiki: str | None = None
    approvals: Approvals = Approvals()
    links: tuple[Tracker, ...] = ()


def parse_settings(data: bytes) -> Settings:
    """Returns the settings that the file's bytes hold. Raises `GitWhyError` for the first thing that is wrong."""
    tables = _table("", _read(data), [*_KEYS, "statuses", "links"])
    records, docs, approvals = (_table(name, tables.get(name, {}), keys) for name, keys in _KEYS.items())
    wiki = _folders("docs.wiki", docs.get("wiki", []))
    if len(wiki) > 1:
        raise _bad("docs.wiki names several folders", 'name one, as in wiki = "wiki"')
    return Settings(
        include=_folders("records.include", records.get("include", [])),
        exclude=_folders("records.exclude", records.get("exclude", [])),
        statuses=tuple(_status(*pair) for pair in _table("statuses", tables.get("statuses", {})).items()),
        wiki=wiki[0] if wiki else None,
        approvals=_approvals(approvals.get("signers", ""), approvals.get("required", 0)),
        links=_trackers(tables.get("links", {})),
    )


def folder_inside(written: str) -> str | None:
    """Returns a folder that someone typed as a path from the root, or None if it leads out of the repository."""
    folder = posixpath.normpath(written.strip().replace("\\", "/"))
    parts = folder.lower().split("/")
    is_absolute = folder.startswith(("/", "~")) or folder[1:2] == ":"
    if is_absolute or ".." in parts or ".git" in parts or "\0" in folder:
        return None
    return "" if folder == "." else folder


def _read(data: bytes) -> dict[str, object]:
    try:
        if len(data) > limits.SETTINGS_BYTES:
            raise UnreadableError(limits.too_large(limits.SETTINGS_BYTES))
        return read_toml("\n".join([*document_lines(decode(data)), ""]))
    except (ValueError, UnreadableError) as error:
        raise _bad(f"it can't be read: {error}", _LAYOUT) from None


def _shown(value: object) -> str:
    """Returns a value as an error quotes it. What is nested deeply is cut short."""
    return reprlib.repr(value)


def _bad(problem: str, hint: str) -> GitWhyError:
    return GitWhyError(f"{FILE}: {problem}", hint)


def _table(name: str, value: object, known: Iterable[str] | None = None) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _bad(f"{name} must be a table, written [{name}]", _LAYOUT)
    table = {key.strip().lower(): item for key, item in value.items()}
    if known is not None and (unknown := sorted(table.keys() - set(known))):
        setting = f"{name}.{unknown[0]}" if name else unknown[0]
        raise _bad(f'there is no setting "{setting}"', _LAYOUT)
    return table


def _folders(name: str, value: object) -> tuple[str, ...]:
    folders = []
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, str):
            hint = 'write folders in quotes, as in "docs/design"'
            raise _bad(f"{name} holds {_shown(item)}, which is not a folder", hint)
        if (folder := folder_inside(item.removesuffix("/**"))) is None:
            raise _bad(f'{name} names "{item}", which is outside the repository', "give it relative to the root")
        if "*" in folder:
            raise _bad(f'{name} holds the pattern "{item}"', "name each folder or file; patterns are not read here")
        folders.append(folder)
    return tuple(folders)


def _approvals(signers: object, required: object) -> Approvals:
    example = 'name an SSH allowed-signers file in the repository, as in signers = ".github/approvers"'
    path = folder_inside(signers) if isinstance(signers, str) else None
    if path is None:
        raise _bad(f"approvals.signers is {_shown(signers)}, which is no file in the repository", example)
    if type(required) is not int or required < 0:
        raise _bad(f"approvals.required is {_shown(required)}", "give a number of approvers, as in required = 2")
    if required and not path:
        raise _bad("approvals.required is set, but nobody could approve", example)
    return Approvals(path, required)


def _trackers(links: object) -> tuple[Tracker, ...]:
    example = r"""write each as in 'PAY-\d+' = "https://jira.example.com/browse/{id}", under [links]"""
    if not isinstance(links, dict):
        raise _bad("links must be a table", example)
    if len(links) > _MOST_TRACKERS:
        raise _bad(f"links has more than {_MOST_TRACKERS} patterns", r"join some, as in '(PAY|OPS)-\d+'")
    for pattern, url in links.items():
        try:
            safe_regex(pattern)
        except ValueError as error:
            raise _bad(f"links has the pattern {_shown(pattern)}, which can't be read: {error}", example) from None
        if not isinstance(url, str) or not re.fullmatch(_TRACKER_URL, url):
            raise _bad(f"links has {_shown(url)}, which is no http or https address of a ticket", example)
        if set(re.findall(r"\{\w*\}", url)) not in ({"{id}"}, {"{number}"}, {"{id}", "{number}"}):
            raise _bad(f"links has {_shown(url)}, which must name the ticket with {{id}} or {{number}}", example)
    return tuple(Tracker(*link) for link in links.items())


def _status(word: str, meaning: object) -> tuple[str, str]:
    if not word or not isinstance(meaning, str) or meaning.strip().lower() not in _STATUSES:
        raise _bad(f'statuses."{word}" is {_shown(meaning)}', f"map each word to one of: {', '.join(_STATUSES)}")
    return word, meaning.strip().lower()
