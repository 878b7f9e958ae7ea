"""What users stored with a release keeps opening, and every field of the release's answers keeps its value."""

import json
import re
import shlex
from pathlib import Path

import pytest

from gitwhy.actions.doctor import CAUSES
from tests.promises.stored import restore, without_folder

SESSIONS = sorted(Path(__file__).parent.glob("release-*/answers/*.json"))
each_release = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("release-*")), ids=lambda folder: folder.name
)

# A better guess breaks no promise. These fields must stay and keep their type, but may hold something else.
GUESSES = {"related", "match_reason"}
# The dashboard's summary is a sentence for people, which may be reworded. Its numbers stand in `counts`.
REWORDED = re.compile(r"\d+ records?: .*")
# The judge chooses which words of a commit or a caution to quote, and an origin's summary repeats them.
JUDGED = {"reason", "excerpt", "quotes", "states_reason", "came_with"}
QUOTED_IN_A_SUMMARY = re.compile(r' (?:Why|On \S+ [^"]+ explained a change): "[^"]*"')
# These lists are ranked by a guess. Each stored row must stay, but may move and gain neighbours.
RANKED = {"commits", "key_commits", "matching_commits", "related_documentation", "code_rationale"}
# A guess chooses the commits in these lists, so one may give way to a better. One that stays keeps its fields.
CHOSEN = (".lines.commits", ".file_commits", ".git_log")
# What a command writes may improve: a hook of an older release is brought up to date, and so is the template.
REWRITTEN = {
    "init": re.compile(r"\.hooks\[\d\]\.state was 'present' and is 'installed'"),
    "decision new": re.compile(r".*\.evidence_refs\[0\]\.(id|blob) was "),
}


def still_owed(stored, now, place):
    """The stored rows that a list must still have. Of episodes, only a revert that gave no reason may go."""
    if place.endswith(CHOSEN):
        return [row for row in stored if any(other["commit"] == row["commit"] for other in now)]
    if place.endswith(".cautions") and now:
        # The judge chooses them too, so one may go as long as some stay.
        return [row for row in stored if any(other["file"] == row["file"] for other in now)]
    if place.endswith(".episodes"):
        return [row for row in stored if not re.fullmatch(r'Revert "[^"]*"', row["text"])]
    return stored


def free_to_change(row):
    """The fields of a stored row that must keep only their type. A doc's evidence may narrow to the paragraph."""
    if "subject" in row or {"start", "reason"} <= row.keys():
        return JUDGED
    return {"evidence_refs"} if row.get("provenance") == "doc" and "excerpt" in row else set()


def without_advice(report):
    """A report of `doctor` with only its problems. Advice may be added, dropped or reworded."""
    return {name: [row for row in rows if not CAUSES[row["kind"]].is_advice] for name, rows in report.items()}


def broken(stored, now, place="", ranked=RANKED):
    """Says where `now` lacks or changes something in `stored`. New fields are welcome."""
    field = place.rpartition(".")[2]
    if type(stored) is not type(now):
        return [f"{place} was {stored!r} and is {now!r}"]
    if field in GUESSES or (field == "summary" and REWORDED.fullmatch(str(stored)) and REWORDED.fullmatch(now)):
        return []
    if field == "summary":
        stored, now = (QUOTED_IN_A_SUMMARY.sub("", each) for each in (stored, now))
    if isinstance(stored, dict):
        gone = [f"{place}.{key} is gone" for key in stored if key not in now]
        free = free_to_change(stored)
        kept = [key for key in stored if key in now and (key not in free or type(stored[key]) is not type(now[key]))]
        return gone + [each for key in kept for each in broken(stored[key], now[key], f"{place}.{key}", ranked)]
    if isinstance(stored, list):
        stored = still_owed(stored, now, place)
    if isinstance(stored, list) and (field in ranked or place.endswith(CHOSEN)):
        return [f"{place} lost {row!r}" for row in stored if all(broken(row, other, "", ranked) for other in now)]
    if isinstance(stored, list) and len(stored) == len(now):
        pairs = enumerate(zip(stored, now, strict=True))
        return [each for index, pair in pairs for each in broken(*pair, f"{place}[{index}]", ranked)]
    return [] if stored == now else [f"{place} was {stored!r} and is {now!r}"]


@pytest.mark.parametrize("file", SESSIONS, ids=lambda file: f"{file.parent.parent.name}/{file.stem}")
def test_every_field_of_a_released_answer_keeps_its_value(file, tmp_path):
    session = json.loads(file.read_text(encoding="utf-8"))
    repo = restore(tmp_path, file.parent.parent)
    repo.git("switch", "--quiet", session["branch"])
    problems = []

    for step in session["steps"]:
        stored, answer = step["answer"], repo.why(*shlex.split(step["command"]), status=step["status"])
        now = json.loads(without_folder(json.dumps(answer), tmp_path))
        ranked = RANKED | {"decisions"} if stored.get("mode") == "search" else RANKED
        if stored.get("mode") == "search" and "commits" not in now:
            # The judge may find that no commit is about the question.
            stored.pop("commits", None)
        if step["command"] == "doctor":
            stored, now = without_advice(stored), without_advice(now)
        allowed = [pattern for command, pattern in REWRITTEN.items() if step["command"].startswith(command)]
        changes = [each for each in broken(stored, now, ranked=ranked) if not any(p.match(each) for p in allowed)]
        problems += [f"git why {step['command']}: {each}" for each in changes]
        assert set(stored.get("warnings", [])) <= set(now.get("warnings", [])), step["command"]

    assert not problems, "\n".join(problems)


def test_the_comparison_allows_new_fields_and_nothing_else():
    stored = {"id": "a", "rows": [{"n": 1}, {"n": 2}], "commits": ["x", "y"], "match_reason": "old"}

    assert broken(stored, stored | {"new": 1, "commits": ["z", "y", "x"], "match_reason": "better"}) == []
    assert broken(stored, stored | {"rows": [{"n": 1}, {}]}) == [".rows[1].n is gone"]
    assert broken(stored, stored | {"commits": ["x"]}) == [".commits lost 'y'"]
    for change in ({"id": "b"}, {"rows": [{"n": 2}, {"n": 1}]}, {"rows": []}, {"match_reason": None}):
        assert broken(stored, stored | change)


def test_a_commits_quote_may_change_but_not_the_reason_that_a_person_recorded():
    commit, acceptance = {"subject": "Wait", "reason": "old"}, {"via": "confirm", "reason": "old"}

    assert broken(commit, commit | {"reason": "better"}) == []
    assert broken(commit, commit | {"reason": None})
    assert broken(acceptance, acceptance | {"reason": "better"})


def test_a_chosen_commit_may_give_way_but_not_lose_a_field():
    stored = {"git_log": [{"commit": "a", "reason": ""}]}

    assert broken(stored, {"git_log": [{"commit": "b"}]}) == []
    assert broken(stored, {"git_log": [{"commit": "a"}]})
    assert broken(stored, {})


@each_release
def test_the_stored_repository_holds_every_kind_of_event(tmp_path, release):
    repo = restore(tmp_path, release)

    kinds = {json.loads(repo.git("cat-file", "blob", blob))["type"] for blob in repo.notes()}

    assert kinds == {"confirm", "deprecate", "supersede", "dismiss", "episode"}


@each_release
def test_the_released_hook_still_sends_events_along_with_a_push(tmp_path, release):
    repo = restore(tmp_path, release)
    repo.why("episode", "add", "Outage", "--path", "src")

    repo.git("push", "--quiet", "origin", "main:copy")

    assert repo.git("ls-remote", "origin", "refs/notes/gitwhy").split()[0] == repo.git("rev-parse", "refs/notes/gitwhy")


@each_release
def test_uninstalling_the_released_hooks_gives_the_users_own_back(tmp_path, release):
    repo = restore(tmp_path, release)

    repo.why("init", "--uninstall")

    left = {
        path.name: path.read_text() for path in (repo.path / ".git" / "hooks").iterdir() if path.suffix != ".sample"
    }
    assert left == {
        "post-merge": "#!/bin/sh\necho merged\n",
        "post-rewrite": (release / "hooks" / "post-rewrite.before-gitwhy").read_text(),
    }
    assert "gitwhy" not in repo.read(".git/config")
