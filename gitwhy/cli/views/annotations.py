"""A review as notes on lines: GitHub's annotations, and GitLab's Code Quality report."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from gitwhy.answers.places import post_of
from gitwhy.answers.types import ReviewAnswer
from gitwhy.cli.views.review import TO_CONFIRM_AGAIN, verdict, what_it_does, what_it_takes
from gitwhy.git.ids import short_id
from gitwhy.text.inert import inert_json
from gitwhy.text.prose import shorten

_TITLE_CHARACTERS = 200
# GitHub shows this many annotations of each level for one step.
_SHOWN_OF_A_LEVEL = 10
_WEAKENING_CHANGES = ("withdrawn", "deleted", "rescoped")
_SEVERITIES = {"error": "major", "warning": "minor", "notice": "info"}
_WORD_JOINER = "\u2060"


class _Annotation(NamedTuple):
    level: str
    topic: str
    """The record or the kind of finding. Each topic gets its share of what a forge shows."""
    file: str
    line: int | None
    title: str
    message: str
    code: str = ""


def _news(answer: ReviewAnswer) -> Iterator[_Annotation]:
    for row in answer["violations"]:
        yield _Annotation(
            "error", row["id"], row["file"], row["line"], f"Violates {row['id']}", row["message"], row["text"]
        )
    for fault in answer["check_problems"]:
        yield _Annotation(
            "error", fault["id"], fault["file"], fault["line"], f"A check of {fault['id']}", fault["message"]
        )
    for change in answer["decision_changes"]:
        level = "warning" if change["change"] in _WEAKENING_CHANGES or "takes_away" in change else "notice"
        said = " ".join(filter(None, (f"{change['id']}: {change['title']}", what_it_takes(change))))
        yield _Annotation(level, change["id"], change["file"], None, f"Decision {change['change']}", said)
    for stale in answer["going_stale"]:
        file = stale["files"][0] if stale["files"] else stale["file"]
        said = f"{stale['id']}: {stale['review_reason']}. {TO_CONFIRM_AGAIN}"
        yield _Annotation("warning", stale["id"], file or "", None, f"Going stale: {stale['title']}", said)
    for caution in answer["cautions"]:
        at, commit = caution.get("at"), caution["commit"]
        source = post_of(caution) or (short_id(commit["commit"]) if commit else "")
        said = f'{what_it_does(caution)}: "{caution["reason"]}"' + (source and f" ({source})")
        yield _Annotation(
            "warning", "caution", at["file"] if at else caution["file"], at and at["line"], "Caution", said
        )
    for waiver in answer["waived"]:
        title = f"Waives {waiver['id']}"
        yield _Annotation(
            "notice", waiver["id"], waiver["file"], waiver["line"], title, waiver["reason"], waiver["text"]
        )


def _covering(answer: ReviewAnswer) -> Iterator[_Annotation]:
    for row in answer["decisions"]:
        said = f"{row['title']}: {row['decision']} ({row['file']})"
        for file in row["files"][:_SHOWN_OF_A_LEVEL]:
            yield _Annotation("notice", row["id"], file, None, f"Governed by {row['id']}", said)


def _in_turns(notes: Sequence[_Annotation]) -> list[_Annotation]:
    """Returns each topic's first note, then each one's second, and so on."""
    by_topic = defaultdict(list)
    for note in notes:
        by_topic[note.topic].append(note)
    return list(filter(None, chain.from_iterable(zip_longest(*by_topic.values()))))


def github(answer: ReviewAnswer) -> Iterator[str]:
    """Yields the workflow commands that annotate the changed files, and then the verdict."""
    notes = [*_in_turns(list(_news(answer))), *_in_turns(list(_covering(answer)))]
    for level in _SEVERITIES:
        for note in [note for note in notes if note.level == level][:_SHOWN_OF_A_LEVEL]:
            line = f",line={note.line}" if note.line else ""
            title = _escaped(shorten(note.title, _TITLE_CHARACTERS), also=":,")
            yield f"::{level} file={_escaped(note.file, also=':,')}{line},title={title}::{_escaped(note.message)}"
    yield f"git why: {verdict(answer)}"


def _escaped(text: str, also: str = "") -> str:
    """Returns text that can't end a part of a workflow command, or start another command."""
    text = re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text)
    # The runner also reads an older command syntax anywhere in a line.
    return text.replace("::", f":{_WORD_JOINER}:").replace("##[", f"##{_WORD_JOINER}[")


def code_quality(answer: ReviewAnswer) -> Iterator[str]:
    """Yields a Code Quality report. A finding's fingerprint stays the same when its line moves."""
    report = []
    seen: Counter[tuple[str, ...]] = Counter()
    for note in _news(answer):
        identity = (note.title, note.file, note.message, note.code)
        seen[identity] += 1
        report.append(
            {
                "description": f"{note.title}: {note.message}",
                "check_name": f"git why: {note.topic}",
                "fingerprint": hashlib.sha256(json.dumps([*identity, seen[identity]]).encode()).hexdigest(),
                "severity": _SEVERITIES[note.level],
                "location": {"path": note.file, "lines": {"begin": note.line or 1}},
            }
        )
    yield inert_json(json.dumps(report, indent=2))
