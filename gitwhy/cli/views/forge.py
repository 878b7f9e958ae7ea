"""A review for a forge: a Markdown comment, or GitHub's annotations. Repository text stays text in both."""

import re
from collections.abc import Iterator, Sequence

from gitwhy.answers.types import DecisionRow, ReviewAnswer
from gitwhy.cli.views.parts import accepted_by
from gitwhy.cli.views.review import verdict
from gitwhy.text.prose import shorten

MARKER = "<!-- gitwhy-review -->"
# GitHub refuses a comment of more than 65,536 characters.
_COMMENT_BYTES = 60_000
_ROWS = 10
_FILES = 4
_BREAK = "\u2060"


def _text(text: str, limit: int = 300) -> str:
    """Forges find mentions, issue numbers and links after unescaping, so those are broken with a word joiner."""
    text = re.sub(
        r"(?i)(?<=[@#])|(?<=[!&%$~])(?=\w)|(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=\bgh)(?=-\d)", _BREAK, shorten(text, limit)
    )
    return re.sub(
        r"[\\`*_\[\]|~$]|^[-+#=/]|(?<=^\d)\.",
        r"\\\g<0>",
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
    )


def _code(text: str) -> str:
    """What could be read as markup if the span were ever broken is shown as escaped text instead."""
    return _text(text) if re.search(r"[`<>@]|\]\(", text) else f"`{shorten(text, 300)}`"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_code, names[:_FILES])) + (f" and {len(names) - _FILES} more" if names[_FILES:] else "")


def _named(title: str, file: str | None) -> str:
    return f"**{_text(title, 150)}** ({_code(file or '')})"


def _covering(row: DecisionRow) -> str:
    stale = f" Due for review: {row['review_reason']}." if "review_reason" in row else ""
    quote = f"\n  > {_text(row['decision'])}\n" if row["decision"] else ""
    return (
        f"- {_named(row['title'], row['file'])}{quote}\n"
        f"  Covers {_listed(row['files'])}. {_text(accepted_by(row))}{stale}"
    )


def markdown(answer: ReviewAnswer) -> Iterator[str]:
    sections = {
        "Decisions that it changes": [
            f"- {row['change'].capitalize()}: {_named(row['title'], row['file'])}" for row in answer["decision_changes"]
        ],
        "Going stale": [
            f"- {_named(row['title'], row['file'])}: {row['review_reason']}" for row in answer["going_stale"]
        ],
        "Decisions that cover it": [_covering(row) for row in answer["decisions"]],
        "May relate (a guess, not binding here)": [
            f"- {_named(row['title'], row['file'])}, for {_listed(row['files'])}" for row in answer["related"]
        ],
    }
    if any(sections.values()):
        sections["Hotspots that nothing governs"] = [
            f"- {_code(row['path'])}: {row['commits']} recent commits" for row in answer["ungoverned_hotspots"]
        ]
    sections["Warnings"] = [f"- {_text(warning)}" for warning in answer.get("warnings", []) if "clone" in warning]
    yield from (MARKER, f"### git why: {verdict(answer)[0].lower()}{verdict(answer)[1:]}")
    room = _COMMENT_BYTES
    for title, items in sections.items():
        shown = [item for item in items[:_ROWS] if (room := room - len(item.encode())) > 0]
        rest = (
            [f"- and {len(items) - len(shown)} more, which `git why review` lists"] if len(shown) < len(items) else []
        )
        yield from ["", f"**{title}**", "", *shown, *rest] if items else []


def _annotation(level: str, file: str, title: str, message: str) -> str:
    def escaped(text: str, also: str = "") -> str:
        text = re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text)
        # The runner also reads an older command syntax anywhere in a line.
        return text.replace("::", f":{_BREAK}:").replace("##[", f"##{_BREAK}[")

    return f"::{level} file={escaped(file, ':,')},title={escaped(shorten(title, 200), ':,')}::{escaped(message)}"


def github(answer: ReviewAnswer) -> Iterator[str]:
    for change in answer["decision_changes"]:
        level = "warning" if change["change"] in ("withdrawn", "deleted", "rescoped") else "notice"
        yield _annotation(level, change["file"], f"Decision {change['change']}", f"{change['id']}: {change['title']}")
    for row in answer["going_stale"]:
        yield _annotation(
            "warning",
            (row["files"] or [row["file"] or ""])[0],
            f"Going stale: {row['title']}",
            f"{row['id']}: {row['review_reason']}",
        )
    for row in answer["decisions"]:
        for file in row["files"][:_ROWS]:
            yield _annotation(
                "notice", file, f"Governed by {row['id']}", f"{row['title']}: {row['decision']} ({row['file']})"
            )
    yield f"git why: {verdict(answer)}"
