"""Where a file came from: the facts of its origin story."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from gitwhy.answers.sections.origin_wording import NO_TIME, summary_of
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import HISTORY
from gitwhy.answers.types import ChangePatterns, DecisionRow, OriginStory, PathAnswer
from gitwhy.cache.cached import cached
from gitwhy.context.snapshot import Snapshot
from gitwhy.git import log
from gitwhy.git.people import Person
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.significance import is_noise
from gitwhy.text.words import terms
from gitwhy.tracing.lines.splitting import split_from

_YEAR_SECONDS = 365 * 24 * 3600
_FIX = re.compile(r"(?i)\b(?:fix(?:e[sd])?|bug(?:fix)?|hotfix|regression)\b")
_AUTHORS = 10
_KEY_COMMITS = 2
_MESSAGES_READ = 6
_MATCHING_COMMITS = 3
_SUBJECTS_READ = 2000
# Titles and subjects both start with these, whatever they are about.
_EMPTY_VERBS = {"use", "add"}


def add_origin(answer: PathAnswer, subject: Subject) -> None:
    """Sets `origin_story`."""
    shown = [
        *answer["decisions"],
        *answer.get("candidates", []),
        *answer.get("history", []),
        *answer.get("related", []),
    ]
    answer["origin_story"] = origin_story(subject, shown)


def origin_story(subject: Subject, records: Sequence[DecisionRow]) -> OriginStory:
    """The first target's story. Commits that echo the title of one of `records` are part of it."""
    deadline = subject.inquiry.deadline
    with deadline.part(HISTORY):
        return _story(subject, [row["title"] for row in records if row["file"]])
    return {
        "summary": NO_TIME,
        "created": None,
        "former_paths": [],
        "authors": [],
        "author_count": 0,
        "commit_count": 0,
        "recent": recent_pattern([]),
    }


def recent_pattern(commits: Sequence[Commit]) -> ChangePatterns:
    """What happened to a file in the year up to its last change, given its commits newest first."""
    recent = [commit for commit in commits if commits[0].rank - commit.rank <= _YEAR_SECONDS]
    return {
        "commits": len(recent),
        "fixes": sum(commit.kind != Kind.NOISE and bool(_FIX.search(commit.subject)) for commit in recent),
        "reverts": sum(commit.kind == Kind.REVERT for commit in recent),
        "last_changed": commits[0].date if commits else None,
    }


def echoing(commits: Sequence[Commit], titles: Sequence[str], ignored: Collection[str]) -> list[Commit]:
    """Those of the commits whose subject holds half of some title's words, and at least two; oldest first."""
    wanted = [words for title in titles if (words := set(terms(title)) - _EMPTY_VERBS)]
    if not wanted:
        return []

    def echoes(commit: Commit) -> bool:
        subject = set(terms(commit.subject))
        return any(len(words & subject) >= max(min(2, len(words)), len(words) / 2) for words in wanted)

    return [commit for commit in reversed(commits[:_SUBJECTS_READ]) if echoes(commit) and not is_noise(commit, ignored)]


def _story(subject: Subject, titles: Sequence[str]) -> OriginStory:
    inquiry, target = subject.inquiry, subject.target
    snapshot, describer = inquiry.snapshot, inquiry.commits
    commits = target.lineage.commits
    birth = _birth(snapshot, target)
    key = [commit.oid for commit in subject.significant_commits if commit.weight and commit.oid != birth][
        :_MESSAGES_READ
    ]
    matching = [commit.oid for commit in inquiry.capped(echoing(commits, titles, snapshot.ignored), _MATCHING_COMMITS)]
    people = inquiry.people.canonical(Person(commit.author, commit.email) for commit in commits)
    by_people = [commit for commit in commits if not commit.author.endswith("[bot]")] or commits
    authors = Counter(people[Person(commit.author, commit.email)].name for commit in reversed(by_people))
    describer.messages([*filter(None, [birth]), *key, *matching])
    is_mechanical = any(commit.oid == birth and is_noise(commit, snapshot.ignored) for commit in commits)
    story: OriginStory = {
        "summary": "",
        "created": describer.rows([birth], explained=not is_mechanical)[0] if birth else None,
        "former_paths": target.lineage.former_paths,
        "authors": inquiry.capped((name for name, _ in authors.most_common()), _AUTHORS),
        "author_count": len(authors),
        "commit_count": len(commits),
        "recent": recent_pattern(commits),
        "key_commits": sorted(
            [row for row in describer.rows(key) if row["reason"]][:_KEY_COMMITS], key=lambda row: row["date"]
        ),
        "matching_commits": describer.rows(matching),
    }
    added = None if target.is_folder or subject.span else target.lineage.birth
    if added and (split := split_from(snapshot.history, added)):
        story["split_from"] = {"file": split.path, "share": split.share, "is_copy": split.is_copy}
    story["summary"] = summary_of(story, target, is_shallow=bool(snapshot.repo.shallow))
    return story


def _birth(snapshot: Snapshot, target: Target) -> str | None:
    """The commit that added the target, or None if the history at hand has none."""
    lineage, tip = target.lineage, snapshot.tip
    if lineage.birth:
        return lineage.birth.commit.oid
    if not (tip and target.files) or snapshot.repo.shallow:
        return None
    # No ordinary commit added it, so a merge did, as when another project is merged in as a subfolder.
    path = lineage.former_paths[-1] if lineage.former_paths else target.shown
    return _oldest_commit(snapshot.repo, tip, path)


@cached
def _oldest_commit(repo: Repository, tip: str, path: str) -> str | None:
    return next((link.oid for link in reversed(log.shaping(repo, tip, path))), None)
