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
_TEXT_CHARACTERS = 300
_TITLE_CHARACTERS = 150
_ANNOTATION_TITLE_CHARACTERS = 200
_WEAKENING_CHANGES = ("withdrawn", "deleted", "rescoped")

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


def _sections(answer: ReviewAnswer, warnings: Sequence[str]) -> dict[str, list[str]]:
    """Returns each heading of the comment with its list items. Hotspots alone are not worth a comment."""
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
    sections["Warnings"] = [f"- {_text(warning)}" for warning in warnings]
    return sections


def markdown(answer: ReviewAnswer, warnings: Sequence[str] = ()) -> Iterator[str]:
    """Yields the lines of a comment that fits a forge's limit. `MARKER` lets a later run find and replace it."""
    summary = verdict(answer)
    yield MARKER
    yield f"### git why: {summary[0].lower()}{summary[1:]}"
    room = _COMMENT_BYTES
    for title, items in _sections(answer, warnings).items():
        if not items:
            continue
        yield from ("", f"**{title}**", "")
        left_out = len(items)
        for item in items[:_ROWS]:
            room -= len(item.encode())
            if room > 0:
                left_out -= 1
                yield item
        if left_out:
            yield f"- and {left_out} more, which `git why review` lists"


def _escaped(text: str, also: str = "") -> str:
    """Returns text that can't end a part of a workflow command, or start another command."""
    text = re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text)
    # The runner also reads an older command syntax anywhere in a line.
    return text.replace("::", f":{_WORD_JOINER}:").replace("##[", f"##{_WORD_JOINER}[")


def _annotation(level: str, file: str, title: str, message: str) -> str:
    title = shorten(title, _ANNOTATION_TITLE_CHARACTERS)
    return f"::{level} file={_escaped(file, also=':,')},title={_escaped(title, also=':,')}::{_escaped(message)}"


def github(answer: ReviewAnswer) -> Iterator[str]:
    """Yields the workflow commands that annotate the changed files, and then the verdict."""
    for change in answer["decision_changes"]:
        level = "warning" if change["change"] in _WEAKENING_CHANGES else "notice"
        yield _annotation(level, change["file"], f"Decision {change['change']}", f"{change['id']}: {change['title']}")
    for row in answer["going_stale"]:
        file = row["files"][0] if row["files"] else row["file"]
        yield _annotation("warning", file or "", f"Going stale: {row['title']}", f"{row['id']}: {row['review_reason']}")
    for row in answer["decisions"]:
        message = f"{row['title']}: {row['decision']} ({row['file']})"
        for file in row["files"][:_ROWS]:
            yield _annotation("notice", file, f"Governed by {row['id']}", message)
    yield f"git why: {verdict(answer)}"
