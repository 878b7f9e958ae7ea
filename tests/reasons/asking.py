"""What the tests of reasons share: one change with its reason, and short ways to ask about it."""

FLOOR = {"src/retry.py": "def backoff(delay):\n    return max(delay, 7)\n"}
LINE = "src/retry.py:2"
WHY = "We wait at least 7 seconds, because the gateway bans clients that retry sooner."


def texts(rows):
    return [row["text"] for row in rows]


def told(repo, *asked):
    """The words of an answer's `why`."""
    return texts(repo.why(*asked)["why"])


def row_of(repo, asked):
    """The row of a commit, or of the origin of some lines."""
    answer = repo.why(asked)
    return answer["lines"]["commits"][0] if "lines" in answer else answer["commit"]


def came_with(repo, kind, asked):
    return [row for row in row_of(repo, asked)["came_with"] if row["kind"] == kind]


def merge(repo, message, *changes, branch="topic"):
    """Commits each pair of files and message on a branch, merges it, and returns their ids and the merge's."""
    target = repo.git("branch", "--show-current")
    repo.git("switch", "--quiet", "--force-create", branch)
    oids = [repo.commit(files, subject) for files, subject in changes]
    repo.git("switch", "--quiet", target)
    repo.git("merge", "--quiet", "--no-ff", "--cleanup=whitespace", "--message", message, branch)
    return [*oids, repo.git("rev-parse", "HEAD")]
