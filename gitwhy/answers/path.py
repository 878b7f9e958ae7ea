"""Path mode: what governs a file, whether it still holds, and where the file came from."""

from collections.abc import Sequence

from gitwhy.answers import lanes as lane
from gitwhy.answers.archaeology import archaeology, unknown_archaeology
from gitwhy.answers.comments import code_rationale
from gitwhy.answers.episodes import episodes_of
from gitwhy.answers.origin import origin_story, unknown_story
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY
from gitwhy.answers.types import Archaeology, DecisionRow, OriginStory, PathAnswer, TargetContext
from gitwhy.git.people import Person
from gitwhy.history.model import Commit
from gitwhy.history.significance import significant
from gitwhy.linking.inference import Inference
from gitwhy.text.filenames import name_of

_SEARCHED_AT_ONCE = 4


def path_answer(rows: Rows, targets: Sequence[Target]) -> PathAnswer:
    """With several targets, the records are those of any of them and the story is the first one's.

    The work goes in order of worth: the rulings, the story of what was asked about, and then the guesses.
    """
    deadline = rows.view.project.deadline
    target = targets[0]
    inference = Inference(rows.ledger)
    lanes = lane.lanes_of(rows, targets)
    decisions = lane.governing_rows(rows, lanes)
    digs = not lanes.governing or rows.full
    _expect(rows, targets, digs)
    lines = None
    if target.lines:
        from gitwhy.answers.lines import lines_of

        lines = lines_of(rows, target, target.lines)
    commits = _significant(rows, target)
    dug = _archaeology(rows, target, commits) if digs else None
    lanes = lane.with_guesses(rows, inference, lanes, targets)
    answer: PathAnswer = {
        "mode": "path",
        "path": target.shown,
        "exists": target.exists,
        "decisions": decisions,
        "alignment": lane.alignment(rows, lanes, target),
    }
    with deadline.part(HISTORY):
        if not target.exists and (near := target.near_misses()):
            answer["did_you_mean"] = near
    if left_out := len(lanes.governing) - len(decisions):
        answer["decisions_total"] = len(lanes.governing)
        answer["decisions_omitted"] = left_out
    if candidates := lane.candidate_rows(rows, lanes):
        answer["candidates"] = candidates
        answer["candidates_note"] = "Nobody has accepted these, so they bind nobody."
    if withdrawn := lane.matched_rows(rows, lanes.withdrawn, lane.OTHERS):
        answer["history"] = withdrawn
        answer["history_note"] = "These are no longer, or never were, in force, so they bind nobody."
    if related := lane.related_rows(rows, lanes.related):
        answer["related"] = related
    if lines:
        answer["lines"] = lines
    with deadline.part(HISTORY):
        if episodes := episodes_of(rows, targets):
            answer["episodes"] = episodes
    answer["origin_story"] = _story(rows, target, commits, _titles(decisions, candidates, withdrawn, related))
    if dug:
        answer["git_archaeology"] = dug
        with deadline.part(COMMENTS):
            unexplained = not any(row["reason"] for row in dug["file_commits"])
            if (unexplained or rows.full) and (comments := code_rationale(rows, target)):
                answer["code_rationale"] = comments
    if len(targets) > 1:
        answer["target_context"] = target_context(rows, inference, targets)
    return answer


def target_context(rows: Rows, inference: Inference, targets: Sequence[Target]) -> dict[str, TargetContext]:
    """Each target's own records and story."""
    found: dict[str, TargetContext] = {}
    for target in targets:
        lanes = lane.lanes_of(rows, [target])
        commits = _significant(rows, target)
        lanes = lane.with_guesses(rows, inference, lanes, [target])
        governing, candidates = lane.governing_rows(rows, lanes), lane.candidate_rows(rows, lanes)
        context: TargetContext = {
            "exists": target.exists,
            "governing_decisions": governing,
            "candidate_decisions": candidates,
            "origin_story": _story(rows, target, commits, _titles(governing, candidates)),
        }
        if related := lane.related_rows(rows, lanes.related):
            context["related"] = related
        if not governing or rows.full:
            context["git_archaeology"] = _archaeology(rows, target, commits)
        found[target.shown] = context
    return found


def _expect(rows: Rows, targets: Sequence[Target], digs: bool) -> None:
    """Starts the git calls that these targets will need, so that they run side by side."""
    history = rows.view.history
    with rows.view.project.deadline.part(HISTORY):
        for target in targets[:_SEARCHED_AT_ONCE] if digs else ():
            if target.path:
                history.expect_search_for(name_of(target.path))
        if len(targets) > 1:
            history.prepare(target.path for target in targets)


def _significant(rows: Rows, target: Target) -> list[Commit] | None:
    """None if there is no time to read the target's history."""
    with rows.view.project.deadline.part(HISTORY):
        lineage = target.lineage
        # One call for the authors, where each lane would make its own.
        rows.people(Person(commit.author, commit.email) for commit in lineage.commits)
        return significant(rows.view.repo, lineage, rows.view.ignored)
    return None


def _story(rows: Rows, target: Target, commits: list[Commit] | None, titles: Sequence[str]) -> OriginStory:
    if commits is not None:
        with rows.view.project.deadline.part(HISTORY):
            return origin_story(rows, target, commits, titles)
    return unknown_story()


def _archaeology(rows: Rows, target: Target, commits: list[Commit] | None) -> Archaeology:
    if commits is not None:
        with rows.view.project.deadline.part(HISTORY):
            return archaeology(rows, target, commits)
    return unknown_archaeology()


def _titles(*lanes: Sequence[DecisionRow]) -> list[str]:
    return [row["title"] for rows in lanes for row in rows if row["file"]]
