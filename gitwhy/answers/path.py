"""Path mode: what governs a file, whether it still holds, and where the file came from."""

from collections.abc import Sequence

from gitwhy.answers import lanes as lane
from gitwhy.answers.archaeology import archaeology
from gitwhy.answers.comments import code_rationale
from gitwhy.answers.episodes import episodes_of
from gitwhy.answers.origin import origin_story
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import DecisionRow, PathAnswer, TargetContext
from gitwhy.git.people import Person
from gitwhy.history.significance import significant
from gitwhy.linking.inference import Inference
from gitwhy.text.filenames import name_of


def expect(rows: Rows, targets: Sequence[Target]) -> None:
    """Starts the live calls that these targets will need, so that they run side by side."""
    history = rows.view.history
    for target in targets[:4]:
        if target.path:
            history.expect_search_for(name_of(target.path))
    if len(targets) > 1:
        history.prepare(target.path for target in targets)


def path_answer(rows: Rows, targets: Sequence[Target]) -> PathAnswer:
    """With several targets, the records are those of any of them and the story is the first one's."""
    expect(rows, targets)
    target = targets[0]
    inference = Inference(rows.ledger)
    lanes = lane.lanes_of(rows, inference, targets)
    answer: PathAnswer = {
        "mode": "path",
        "path": target.shown,
        "exists": target.exists,
        "decisions": lane.governing_rows(rows, lanes),
        "alignment": lane.alignment(rows, lanes, target),
    }
    if not target.exists and (near := target.near_misses()):
        answer["did_you_mean"] = near
    if left_out := len(lanes.governing) - len(answer["decisions"]):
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
    if target.lines:
        from gitwhy.answers.lines import lines_of

        answer["lines"] = lines_of(rows, target, target.lines)
    commits = significant(rows.view.repo, target.lineage, rows.view.ignored)
    # One call for the authors, where each lane would make its own.
    rows.people(Person(commit.author, commit.email) for commit in target.lineage.commits)
    if episodes := episodes_of(rows, targets):
        answer["episodes"] = episodes
    answer["origin_story"] = origin_story(
        rows, target, commits, _titles(answer["decisions"], candidates, withdrawn, related)
    )
    if not lanes.governing or rows.full:
        answer["git_archaeology"] = dug = archaeology(rows, target, commits)
        unexplained = not any(row["reason"] for row in dug["file_commits"])
        if (unexplained or rows.full) and (comments := code_rationale(rows, target)):
            answer["code_rationale"] = comments
    if len(targets) > 1:
        answer["target_context"] = target_context(rows, inference, targets)
    return answer


def target_context(rows: Rows, inference: Inference, targets: Sequence[Target]) -> dict[str, TargetContext]:
    found: dict[str, TargetContext] = {}
    for target in targets:
        lanes = lane.lanes_of(rows, inference, [target])
        governing, candidates = lane.governing_rows(rows, lanes), lane.candidate_rows(rows, lanes)
        commits = significant(rows.view.repo, target.lineage, rows.view.ignored)
        context: TargetContext = {
            "exists": target.exists,
            "governing_decisions": governing,
            "candidate_decisions": candidates,
            "origin_story": origin_story(rows, target, commits, _titles(governing, candidates)),
        }
        if related := lane.related_rows(rows, lanes.related):
            context["related"] = related
        if not governing or rows.full:
            context["git_archaeology"] = archaeology(rows, target, commits)
        found[target.shown] = context
    return found


def _titles(*lanes: Sequence[DecisionRow]) -> list[str]:
    return [row["title"] for rows in lanes for row in rows if row["file"]]
