"""A review as a Markdown comment for a forge. Repository text stays text in it."""

import re
from collections.abc import Iterator, Sequence

from gitwhy.answers.places import post_of
from gitwhy.answers.types import CautionRow, DecisionRow, ReviewAnswer, Violation
from gitwhy.cli.views.parts import accepted_by
from gitwhy.cli.views.review import (
    TO_CONFIRM_AGAIN,
    event_notes,
    has_news,
    place_of,
    verdict,
    what_it_does,
    what_it_takes,
)
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten

MARKER = "<!-- gitwhy-review -->"
QUIET = "<!-- gitwhy-nothing-to-say -->"
"""The last line of a comment that is not worth posting."""
# GitHub refuses a comment of more than 65,536 characters.
_COMMENT_BYTES = 60_000
_ROWS = 10
_FILES = 4
_TEXT_CHARACTERS = 300
_TITLE_CHARACTERS = 150

_WORD_JOINER = "\u2060"
"""It can't be seen, and keeps a forge from finding a reference or a command across it."""
_WITHIN_REFERENCE = re.compile(
    r"""
    (?<=[@\#])  # @ann, #12
    | (?<=[!&%$~])(?=\w)  # GitLab's !12, &epic, %milestone, $snippet and ~label
    | (?<=:)(?=\S)  # https://…, :emoji:
    | (?<=www)(?=\.)  # www.example.com
    | (?<=\bgh)(?=-\d)  # GH-12
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]|~$]  # inline markup
    | ^[-+\#=/]  # a list, a heading, or one of GitLab's quick actions
    | (?<=^\d)\.  # a numbered list
    """,
    re.VERBOSE,
)
_UNSAFE_IN_CODE_SPAN = re.compile(r"[`<>@]|\]\(")


def _text(text: str, limit: int = _TEXT_CHARACTERS) -> str:
    """Returns Markdown that shows the text as it is. Forges find references after unescaping, so those are broken."""
    text = _WITHIN_REFERENCE.sub(_WORD_JOINER, shorten(text, limit))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKUP.sub(r"\\\g<0>", text)


def _code(text: str) -> str:
    """Returns a code span; or escaped text, for what could be read as markup if the span were ever broken."""
    return _text(text) if _UNSAFE_IN_CODE_SPAN.search(text) else f"`{shorten(text, _TEXT_CHARACTERS)}`"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _FILES} more" if len(names) > _FILES else ""
    return ", ".join(map(_code, names[:_FILES])) + more


def _named(title: str, file: str | None) -> str:
    return f"**{_text(title, _TITLE_CHARACTERS)}** ({_code(file or '')})"


def _covering(row: DecisionRow) -> str:
    stale = f" Due for review: {row['review_reason']}." if "review_reason" in row else ""
    quote = f"\n  > {_text(row['decision'])}\n" if row["decision"] else ""
    return (
        f"- {_named(row['title'], row['file'])}{quote}\n"
        f"  Covers {_listed(row['files'])}. {_text(accepted_by(row))}{stale}"
    )


def _violation(row: Violation) -> str:
    code = f"\n  {_code(row['text'])}" if row["text"] else ""
    return f"- {_code(row['file'] + ':' + str(row['line']))}: {_text(row['message'])} ({_code(row['id'])}){code}"


def _caution(row: CautionRow) -> str:
    commit = row["commit"]
    source = ""
    if commit:
        # A bare commit id is ours, not the repository's text, and a forge links it.
        made = f"{_text(commit['subject'], _TITLE_CHARACTERS)} ({_text(commit['author'])}, {day_of(commit['date'])})"
        source = f" From {short_id(commit['commit'])}, {made}."
    if post := post_of(row):
        source += f" Quoted from {_text(post)}."
    quote = f"  > {_text(row['reason'])}"
    return f"- {_code(place_of(row))}: {what_it_does(row)}.\n{quote}\n\n  {_code(row.get('text', ''))}{source}"


def _news(answer: ReviewAnswer) -> dict[str, list[str]]:
    """Returns each heading of the comment's open part with its list items."""
    return {
        "Violations": list(map(_violation, answer["violations"])),
        "Checks that can't be run": [
            f"- {_code(row['file'] + ':' + str(row['line']))}: {_text(row['message'])}"
            for row in answer["check_problems"]
        ],
        "New waivers": [f"{_violation(row)}\n  > {_text(row['reason'])}" for row in answer["waived"]],
        "Decisions that it changes": [
            f"- {row['change'].capitalize()}: {_named(row['title'], row['file'])} {_text(what_it_takes(row))}".rstrip()
            for row in answer["decision_changes"]
        ],
        "Going stale": [
            f"- {_named(row['title'], row['file'])}: {row['review_reason']}" for row in answer["going_stale"]
        ],
        "Acceptances and withdrawals": [f"- {_text(note, 2 * _TEXT_CHARACTERS)}" for note in event_notes(answer)],
        "Cautions (not binding)": list(map(_caution, answer["cautions"])),
    }


def _background(answer: ReviewAnswer) -> dict[str, list[str]]:
    """Returns the same for the folded part. Hotspots alone are not worth unfolding."""
    sections = {
        "Decisions that cover it": list(map(_covering, answer["decisions"])),
        "May relate (a guess, not binding here)": [
            f"- {_named(row['title'], row['file'])}, for {_listed(row['files'])}" for row in answer["related"]
        ],
    }
    if any(sections.values()):
        sections["Often changed, with no decision"] = [
            f"- {_code(row['path'])}: {row['commits']} recent commits" for row in answer["ungoverned_hotspots"]
        ]
    return sections


def markdown(answer: ReviewAnswer, warnings: Sequence[str] = ()) -> Iterator[str]:
    """Yields the lines of a comment that fits a forge's limit. `MARKER` lets a later run find and replace it."""
    summary, limit = verdict(answer), _SizeLimit()
    yield MARKER
    yield f"### git why: {summary[0].lower()}{summary[1:]}"
    for title, items in _news(answer).items():
        yield from limit.section(title, items)
        if items and title == "Going stale":
            yield from ("", TO_CONFIRM_AGAIN)
    yield from limit.section("Warnings", [f"- {_text(warning)}" for warning in warnings])
    if folded := [line for title, items in _background(answer).items() for line in limit.section(title, items)]:
        label = "The decisions that cover it" if answer["decisions"] else "Decisions that may relate"
        yield from ("", f"<details><summary>{label}</summary>", *folded, "", "</details>")
    if not has_news(answer):
        yield from ("", QUIET)


class _SizeLimit:
    """What is left of the size that a comment may have."""

    def __init__(self) -> None:
        self._bytes = _COMMENT_BYTES

    def section(self, title: str, items: Sequence[str]) -> list[str]:
        """Returns a heading with as many of its items as are worth showing and fit; nothing if it has none."""
        shown = []
        for item in items[:_ROWS]:
            self._bytes -= len(item.encode())
            if self._bytes > 0:
                shown.append(item)
        rest = [f"- and {len(items) - len(shown)} more, which `git why review` lists"]
        return ["", f"**{title}**", "", *shown, *(rest if len(shown) < len(items) else [])] if items else []
