"""The facts of an origin story, told in a few sentences."""

from collections.abc import Callable, Iterator

from gitwhy.answers.target import Target
from gitwhy.answers.types import CommitRow, OriginStory
from gitwhy.history.commit import Act
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

NO_TIME = "Time ran out before its origin was found."
_QUOTE_CHARACTERS = 240


def summary_of(story: OriginStory, target: Target, *, is_shallow: bool) -> str:
    """How the target began, what has happened to it since, and the first reason that anyone gave."""
    created = story["created"]
    opening = _creation(created, target) if created else _no_creation(target, is_shallow)
    return " ".join(filter(None, [opening, _first_reason(story), *_since(story, target), _later_reason(story)]))


def summary_without(story: OriginStory, was_quoted: Callable[[str], bool]) -> str:
    """The story's summary, less a reason that the reader has seen already."""
    summary = story["summary"]
    for sentence in filter(None, [_first_reason(story), _later_reason(story)]):
        if was_quoted(sentence.partition(': "')[2].removesuffix('"')):
            summary = summary.replace(f" {sentence}", "")
    return summary


def _no_creation(target: Target, is_shallow: bool) -> str:
    if is_shallow and (target.files or target.lineage.changes):
        return "It is older than the history of this shallow clone."
    return "" if target.lineage.changes else "It has never been committed."


def _creation(created: CommitRow, target: Target) -> str:
    verb = "Created" if target.lineage.birth else "Merged in"
    first_name = _first_name(target)
    named = f" as {first_name}" if first_name != target.path else ""
    subject = created["subject"].removesuffix(".")
    return f'{verb} on {day_of(created["date"])} by {created["author"]}{named}: "{subject}".'


def _first_name(target: Target) -> str:
    lineage = target.lineage
    if lineage.birth and not target.is_folder:
        return lineage.birth.path
    return lineage.former_paths[-1] if lineage.former_paths else target.path


def _since(story: OriginStory, target: Target) -> Iterator[str]:
    changes, birth = target.lineage.changes, target.lineage.birth
    if split := story.get("split_from"):
        yield f"{split['share']:.0%} of its code was {'copied' if split['is_copy'] else 'split'} from {split['file']}."
    if later := story["commit_count"] - bool(birth):
        yield f"{count(later, 'commit')} since ({_authors(story)}), the last on {day_of(changes[0].commit.date)}."
    if story["created"] and not birth:
        yield "Changes that it had under another path, in the history that was merged, are not counted."
    if not target.is_folder and (moved := next((change for change in changes if change.act == Act.MOVED_HERE), None)):
        yield f"Moved from {moved.other} on {day_of(moved.commit.date)}."
    if changes and changes[0].ends and not target.files:
        last = changes[0]
        fate = f"Moved to {last.other}" if last.other and not target.is_folder else "Removed"
        yield f'{fate} on {day_of(last.commit.date)}: "{last.commit.subject}".'


def _authors(story: OriginStory) -> str:
    if story["author_count"] == 1:
        return story["authors"][0]
    return f"{count(story['author_count'], 'author')} in all, most by {story['authors'][0]}"


def _first_reason(story: OriginStory) -> str:
    created = story["created"]
    return f'Why: "{created["reason"]}"' if created and created["reason"] not in ("", created["subject"]) else ""


def _later_reason(story: OriginStory) -> str:
    """Where the first commit gave no reason, a later one that did."""
    if story["created"] and story["created"]["reason"]:
        return ""
    for row in story.get("key_commits", []):
        if row["reason"]:
            quote = shorten(row["reason"], _QUOTE_CHARACTERS)
            return f'On {day_of(row["date"])} {row["author"]} explained a change: "{quote}"'
    return ""
