"""Where a file came from, told as a story."""

import re
from collections import Counter
from collections.abc import Sequence

from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import ChangePatterns, CommitRow, OriginStory
from gitwhy.git import log
from gitwhy.git.people import Person
from gitwhy.history.model import Act, Commit, Kind
from gitwhy.history.significance import is_noise
from gitwhy.text.prose import CAUSE, reason_strength, shorten
from gitwhy.text.words import count, terms

_YEAR = 365 * 24 * 3600
_FIX = re.compile(r"(?i)\b(?:fix(?:e[sd])?|bug(?:fix)?|hotfix|regression)\b")
_AUTHORS = 10
_KEY_COMMITS = 2
_SUBJECTS_READ = 2000


def origin_story(rows: Rows, target: Target, significant: Sequence[Commit], titles: Sequence[str]) -> OriginStory:
    """`titles` are those of the records in any lane."""
    lineage = target.lineage
    commits = lineage.commits
    people = rows.people(Person(commit.author, commit.email) for commit in commits)
    human = [commit for commit in commits if not commit.author.endswith("[bot]")] or commits
    authors = Counter(people[Person(commit.author, commit.email)].name for commit in reversed(human))
    birth = _birth(rows, target)
    key = [commit.oid for commit in significant if commit.weight and commit.oid != birth][:_KEY_COMMITS]
    matching = _matching(rows, commits, titles)
    rows.messages([*filter(None, [birth]), *key, *matching])
    story: OriginStory = {
        "summary": "",
        "created": rows.commits([birth])[0] if birth else None,
        "former_paths": lineage.former_paths,
        "authors": rows.capped((name for name, _ in authors.most_common()), _AUTHORS),
        "author_count": len(authors),
        "commit_count": len(commits),
        "recent": _recent(commits),
        "key_commits": sorted(rows.commits(key), key=lambda row: row["date"]),
        "matching_commits": rows.commits(matching),
    }
    story["summary"] = " ".join(
        filter(None, [_opening(rows, target, story["created"]), _since(target, story), _turn(story)])
    )
    return story


def unknown_story() -> OriginStory:
    """The story of a file whose history there was no time to read."""
    return {
        "summary": "Time ran out before its origin was found.",
        "created": None,
        "former_paths": [],
        "authors": [],
        "author_count": 0,
        "commit_count": 0,
        "recent": _recent([]),
    }


def _birth(rows: Rows, target: Target) -> str | None:
    view = rows.view
    if target.lineage.birth:
        return target.lineage.birth.commit.oid
    if not (view.tip and target.files) or view.repo.shallow:
        return None
    # No ordinary commit added it, so a merge did, as when another project is merged in as a subfolder.
    tip, path = view.tip, next(reversed(target.lineage.former_paths), target.shown)
    shaped = view.remember(
        list[str],
        ("merged in", path),
        None,
        lambda: [link.oid for link in log.shaping(view.repo, tip, path, view.project.deadline)[-1:]],
    )
    return shaped[0] if shaped else None


def _recent(commits: Sequence[Commit]) -> ChangePatterns:
    recent = [commit for commit in commits if commits[0].rank - commit.rank <= _YEAR]
    return {
        "commits": len(recent),
        "fixes": sum(commit.kind != Kind.NOISE and bool(_FIX.search(commit.subject)) for commit in recent),
        "reverts": sum(commit.kind == Kind.REVERT for commit in recent),
        "last_changed": commits[0].date if commits else None,
    }


def _matching(rows: Rows, commits: Sequence[Commit], titles: Sequence[str]) -> list[str]:
    """The commits whose subject holds most of a title's words."""
    wanted = [words for title in titles if (words := set(terms(title)) - {"use", "add"})]
    found = []
    for commit in commits[:_SUBJECTS_READ] if wanted else ():
        subject = set(terms(commit.subject))
        if any(len(words & subject) >= max(min(2, len(words)), len(words) / 2) for words in wanted) and not is_noise(
            commit, rows.view.ignored
        ):
            found.append(commit.oid)
    return rows.capped(reversed(found), 3)


def _opening(rows: Rows, target: Target, created: CommitRow | None) -> str:
    if created is None:
        if rows.view.repo.shallow and (target.files or target.lineage.changes):
            return "It is older than the history of this shallow clone."
        return "" if target.lineage.changes else "It has never been committed."
    birth = target.lineage.birth
    first_name = target.lineage.former_paths[-1:] if target.is_folder or not birth else [birth.path]
    named = f" as {first_name[0]}" if first_name and first_name[0] != target.path else ""
    why = f' Why: "{created["reason"]}"' if created["reason"] not in ("", created["subject"]) else ""
    return (
        f"{'Created' if birth else 'Merged in'} on {created['date'][:10]} by {created['author']}{named}: "
        f'"{created["subject"]}".{why}'
    )


def _since(target: Target, story: OriginStory) -> str:
    changes = target.lineage.changes
    later = story["commit_count"] - bool(target.lineage.birth)
    told = []
    if later:
        who = (
            story["authors"][0]
            if story["author_count"] == 1
            else f"{count(story['author_count'], 'author')} in all, most by {story['authors'][0]}"
        )
        told.append(f"{count(later, 'commit')} since ({who}), the last on {changes[0].commit.date[:10]}.")
    if story["created"] and not target.lineage.birth:
        told.append("Changes that it had under another path, in the history that was merged, are not counted.")
    if not target.is_folder and (moved := next((change for change in changes if change.act == Act.MOVED_HERE), None)):
        told.append(f"Moved from {moved.other} on {moved.commit.date[:10]}.")
    if changes and changes[0].ends and not target.files:
        fate = f"Moved to {changes[0].other}" if changes[0].other and not target.is_folder else "Removed"
        told.append(f'{fate} on {changes[0].commit.date[:10]}: "{changes[0].commit.subject}".')
    return " ".join(told)


def _turn(story: OriginStory) -> str:
    """Where the first commit gave no reason, a later one that stated a cause."""
    if story["created"] and story["created"]["reason"]:
        return ""
    return next(
        (
            f'On {row["date"][:10]} {row["author"]} explained a change: "{shorten(row["reason"], 240)}"'
            for row in story["key_commits"]
            if reason_strength(row["reason"]) >= CAUSE
        ),
        "",
    )
