"""Which of the recent commits changed each file."""

from collections import defaultdict
from collections.abc import Collection

from gitwhy.history.commit import Act, Commit
from gitwhy.history.history import History
from gitwhy.history.significance import SWEEPING, is_noise

_RECENT = 5000


def recent_commits_by_file(history: History, ignored: Collection[str]) -> dict[str, list[Commit]]:
    """Each file's recent commits, newest first, through renames. The most changed come first, deleted ones too."""
    found: dict[str, list[Commit]] = defaultdict(list)
    today: dict[str, str] = {}
    for commit, changes in history.with_paths(history.newest(_RECENT)):
        counts = not is_noise(commit, ignored)
        for _, act, path, other in reversed(changes):
            if act == Act.MOVED_HERE:
                today[other] = today.get(path, path)
            is_about_it = act == Act.ADDED or (act in (Act.MODIFIED, Act.MOVED_HERE) and commit.width <= SWEEPING)
            if counts and is_about_it:
                found[today.get(path, path)].append(commit)
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))
