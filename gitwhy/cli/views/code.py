"""Lines, symbols and cautions as text."""

from collections.abc import Iterable, Iterator, Sequence

from gitwhy.answers.places import leading_commit, post_of
from gitwhy.answers.types import CautionRow, CommitRow, PassedOverRow, PathAnswer, SymbolRow, SymbolStory
from gitwhy.cli.views import discussions, why
from gitwhy.cli.views.parts import (
    Seen,
    advice,
    bold,
    byline,
    dim,
    more,
    quotation,
    quoted,
    section,
    wrapped,
)
from gitwhy.cli.views.reasons import explained
from gitwhy.git.ids import short_id

_OTHER_COMMITS = 3
_COMMENTS = 2
_CAUTIONS = 5
_EARLIER = "Earlier forms of this code"
_CHANGE_WORDS = {"signature": "new signature", "renamed": "renamed", "moved": "moved", "format": "reformatted"}
_PASSED_OVER = 4
_PASSED_OVER_WORDS = {
    "restored": "brought back",
    "moved": "moved",
    "copied": "copied",
    "ignored": "listed in .git-blame-ignore-revs",
    "renamed": "renamed",
    "annotated": "types or comments edited",
    "reformatted": "reformatted",
}


def title(answer: PathAnswer) -> str:
    """The place of the lines or the symbol that an answer is about."""
    if symbol := answer.get("symbol"):
        return _symbol_title(symbol)
    lines = answer["lines"]
    within = f"  in {lines['within']}" if "within" in lines else ""
    return bold(_place(answer["path"], lines["start"], lines["end"])) + within


def reasons(answer: PathAnswer, seen: Seen) -> Iterator[str]:
    """Why the lines or the symbol are there, or that nothing says so."""
    return why.quotes_or_none(answer, answer.get("why", []), leading_commit(answer), seen)


def story(answer: PathAnswer, seen: Seen, full: bool) -> Iterator[str]:
    """Where the lines or the symbol came from, and what has happened since."""
    if symbol := answer.get("symbol"):
        yield from _symbol_story(symbol, seen, full)
    else:
        yield from _lines_story(answer, seen, full)
    yield from discussions.listed(answer.get("discussions", []), full)
    if full or "symbol" in answer:
        yield from cautions(answer, seen, full)


def found_symbol(symbol: SymbolRow, seen: Seen) -> Iterator[str]:
    """A symbol that a search found, with why it went or how to ask for its history."""
    yield _symbol_title(symbol)
    if removed := symbol.get("removed"):
        yield from ["", *explained(removed, "Removed", seen)]
    yield from _symbol_origin(symbol, seen)
    if not removed:
        place = f"{symbol['file']}:{symbol['start']}"
        yield advice(f"git why {quoted(place)} --symbol")


def cautions(answer: PathAnswer, seen: Seen, full: bool) -> list[str]:
    """The section of what to know before an edit, less what has been quoted."""
    rows = [row for row in answer.get("cautions", []) if not seen.has_read(row["reason"])]
    lines = []
    for row in rows[: None if full else _CAUTIONS]:
        if row["commit"]:
            seen.again(row["commit"])
        lines.append(f"  {_place(row['file'], row['start'], row['end'])}" + dim(f" · {_source_of(row)}"))
        lines += quotation(row["reason"], 4, 3)
    return section("Before you change it (not binding)", [*lines, *more(0 if full else len(rows) - _CAUTIONS)])


def _source_of(row: CautionRow) -> str:
    """Where a caution's words are written, and the commit that they came with."""
    if post := post_of(row):
        return post
    commit = row["commit"]
    made = f"commit {short_id(commit['commit'])}, {byline(commit, row['reason'])}" if commit else ""
    if row["provenance"] == "comment":
        return f"a comment from {made}" if made else "a comment"
    file = row["evidence_refs"][0].get("file")
    return f"{file} in {made}" if file else made


def _place(path: str, start: int, end: int) -> str:
    return f"{path}:{start}" if start == end else f"{path}:{start}-{end}"


def _symbol_title(symbol: SymbolRow) -> str:
    if "removed" in symbol:
        return bold(f"{symbol['name']} was removed") + f" from {symbol['file']}"
    return bold(_place(symbol["file"], symbol["start"], symbol["end"])) + f"  {symbol['kind']} {symbol['name']}"


def _lines_story(answer: PathAnswer, seen: Seen, full: bool) -> Iterator[str]:
    path, lines, leading = answer["path"], answer["lines"], leading_commit(answer)
    is_origin = leading is not None and leading.get("role") == "introduced"
    told = explained(leading, "Added" if is_origin else "Set to this value", seen) if leading else ()
    yield from _paragraph([*told, *_notes(lines.get("notes", []))])
    others = [row for row in lines["commits"] if row is not leading][: None if full else _OTHER_COMMITS]
    since = _oldest_first(row for row in others if not row.get("before_origin"))
    yield from section("Changed since" if is_origin else "Other changes to it", seen.commits(since))
    yield from section(_EARLIER, seen.commits(_oldest_first(row for row in others if row.get("before_origin"))))
    yield from section("Comments", seen.comments(lines["comments"][: None if full else _COMMENTS]))
    yield from _paragraph(map(dim, _passed_over(path, lines.get("passed_over", []), full)))


def _symbol_story(symbol: SymbolStory, seen: Seen, full: bool) -> Iterator[str]:
    yield from _symbol_origin(symbol, seen)
    origin = symbol["introduced"]
    later = [row for row in reversed(symbol["history"]) if not origin or row["commit"] != origin["commit"]]
    left = symbol["history_total"] - len(symbol["history"])
    steps = seen.commits(list(map(_with_changes, later)))
    yield from section(_EARLIER, seen.commits(_oldest_first(symbol["built_on"]), 3))
    yield from section("Changed since" if origin else "Changed by", [*steps, *more(left)])
    yield from section("Comments", seen.comments(symbol["comments"][: None if full else _COMMENTS]))


def _symbol_origin(symbol: SymbolRow, seen: Seen) -> Iterator[str]:
    """Its origin and its doc, unless that was quoted as the reason."""
    origin = list(explained(symbol["introduced"], "Added", seen)) if symbol["introduced"] else []
    has_doc = symbol["doc"] and not seen.has_read(symbol["doc"])
    doc = wrapped(f"Its doc: {symbol['doc']}", 0, 3) if has_doc else []
    yield from _paragraph([*origin, *doc, *_notes(symbol.get("notes", []))])


def _with_changes(row: CommitRow) -> CommitRow:
    """The row with what it did to the symbol before its subject. An edit of the body or the doc goes unsaid."""
    changes = [_CHANGE_WORDS[each] for each in row.get("changes", []) if each in _CHANGE_WORDS]
    return {**row, "subject": f"({', '.join(changes)}) {row['subject']}"} if changes else row


def _passed_over(path: str, rows: Sequence[PassedOverRow], full: bool) -> list[str]:
    told = []
    for row in rows[: None if full else _PASSED_OVER]:
        source = "within the file" if row["detail"] == path else f"from {row['detail']}"
        detail = {"moved": source, "copied": source, "renamed": row["detail"]}
        words = [_PASSED_OVER_WORDS[row["why"]], detail.get(row["why"], "") if row["detail"] else ""]
        told.append(f"{' '.join(filter(None, words))} ({short_id(row['commit'])})")
    if len(rows) > len(told):
        told.append(f"and {len(rows) - len(told)} more")
    return wrapped(f"Touched without changing what it does: {', '.join(told)}", 0, len(told) + 1) if told else []


def _oldest_first(rows: Iterable[CommitRow]) -> list[CommitRow]:
    return sorted(rows, key=lambda row: row["date"])


def _notes(notes: Iterable[str]) -> list[str]:
    return [line for note in notes for line in wrapped(note, 0)]


def _paragraph(lines: Iterable[str]) -> list[str]:
    """Some lines after a blank one, or nothing if there are none."""
    body = list(lines)
    return ["", *body] if body else []
