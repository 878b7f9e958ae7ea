"""One piece of evidence as text."""

from collections.abc import Iterator

from gitwhy.answers.places import writer_of
from gitwhy.answers.types import DecisionRow, Evidence, ReferenceAnswer
from gitwhy.cli.views import discussions, why
from gitwhy.cli.views.parts import Seen, bold, dim, headline, section, verbatim, wrapped
from gitwhy.cli.views.reasons import explained


def render(answer: ReferenceAnswer, full: bool) -> Iterator[str]:
    """Yields where the evidence is, its text, and the records that rest on it."""
    if "evidence" in answer.get("incomplete", ()):
        yield bold(f"Time ran out before {answer['id']} was found")
        return
    evidence = answer["evidence"]
    if "why" in answer and evidence["kind"] == "discussion" and answer["discussions"]:
        yield from discussions.thread(answer, full)
    elif "why" in answer:
        yield from [*_commit(answer, full), *discussions.listed(answer.get("discussions", []), full)]
    else:
        yield from [bold(f"{answer['id']}: {_place(evidence)}"), *verbatim(evidence["text"])]
    rows = answer["decisions"]
    yield from section("Evidence for", (line for row in rows if "files" not in row for line in headline(row)))
    yield from section("Records that it touches", (line for row in rows if "files" in row for line in _touched(row)))


def _commit(answer: ReferenceAnswer, full: bool) -> Iterator[str]:
    """Yields a commit's reason, what came with it, and its message if that says any more."""
    seen, commit, message = Seen(), answer.get("commit"), answer["evidence"]["text"]
    yield from why.quotes_or_none(answer, answer["why"], commit, seen)
    if commit:
        yield from ["", *explained(commit, "Made", seen)]
    _, *body = message.strip().split("\n\n")
    if full or not (commit and all(map(seen.has_read_all, body))):
        yield from verbatim(message)


def _touched(row: DecisionRow) -> list[str]:
    return [*headline(row), *map(dim, wrapped(", ".join(row["files"]), 4, 1))]


def _place(evidence: Evidence) -> str:
    """Returns the commit, the file with its lines, or the notes ref that the evidence is in."""
    if evidence["kind"] == "discussion":
        return f"{evidence['thread']}, {writer_of(evidence)}"
    place = evidence.get("file", evidence.get("commit") or "a git note in refs/notes/gitwhy")
    if evidence["kind"] == "commit":
        place = f"commit {place}"
    if lines := evidence.get("lines"):
        place += ":" + "-".join(map(str, dict.fromkeys(lines)))
    return place
