"""Fits the judge to the labels in benchmarks/labels, and writes its weights into the package.

The repositories that are marked `held_out` are never read. docs/evaluation.md describes the method.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from evaluation.labels import OWN_DISCUSSIONS, OWN_LABELS, cases_in, source_of
from fitting import gathering
from fitting.tasks import FOLDS, Example, fit_task
from fitting.threads import fit_threads
from fitting.wording import fit_wording, labelled_passages

from gitwhy.answers.inquiry import Inquiry
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import snapshot_at
from gitwhy.reasons import judge
from gitwhy.reasons.about import by_source, pooled
from gitwhy.reasons.judge import Task, features_of
from gitwhy.text import wording

# A question that was written for one passage has other right answers that nobody labelled.
_WEIGHT_IF_WRITTEN = 0.3
_WEIGHT_IF_IN_VAIN = 3
SETTINGS = {
    Task.QUESTION: {"looseness": 0.05, "refused": 0.62},
    Task.DOCUMENT: {"looseness": 0.3, "refused": 0.6},
    Task.CODE: {"looseness": 0.03, "refused": 0.72},
    Task.HAZARD: {"looseness": 0.2, "least_chance": 0.06},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="full clones of the labelled repositories, named owner+name")
    with ProcessPoolExecutor() as pool:
        fit(parser.parse_args().clones, pool)


def fit(clones, pool):
    """Fits the wording, and then each task. The `pool` reads the repositories side by side."""
    folders = [each for each in sorted(OWN_LABELS.iterdir()) if not source_of(each)["held_out"]]
    folds = {folder: index % FOLDS for index, folder in enumerate(folders)}
    (discussed,) = (each for each in OWN_DISCUSSIONS.iterdir() if not source_of(each)["held_out"])
    jobs = {folder: pool.submit(_within, folder, clones, labelled_passages) for folder in (*folders, discussed)}
    labelled = {folder: job.result() for folder, job in jobs.items()}
    # The tasks must meet sentences as they will in use: scored by a wording that has not seen their repository.
    *unseen, whole = (
        fit_wording([each for folder in labelled if folds.get(folder) != fold for each in labelled[folder]])
        for fold in range(FOLDS + 1)
    )
    examples = {task: [] for task in SETTINGS}
    jobs = {
        folder: pool.submit(_within, folder, clones, _examples, folders, labelled[folder], fold, unseen[fold])
        for folder, fold in folds.items()
    }
    # The sentences of its threads are other than those of its cases, so the whole wording has not seen those.
    of_threads = pool.submit(_within, discussed, clones, fit_threads, whole)
    jobs[discussed] = pool.submit(_within, discussed, clones, _asked_in_vain, whole)
    for folder, job in jobs.items():
        for task, found in job.result().items():
            examples[task] += found
        print(folder.name, flush=True)
    write(wording.FITTED, whole._asdict())
    write(judge.FITTED, {task: fit_task(examples[task], **SETTINGS[task]) for task in SETTINGS} | of_threads.result())


def _within(folder, clones, work, *more):
    clone, commit = clones / folder.name, source_of(folder)["commit"]
    return open_repository(
        lambda repo: work(Inquiry(snapshot_at(repo, commit)), folder, clone, *more), cwd=str(clone), timeout=None
    )


def _examples(inquiry, folder, clone, folders, labelled, fold, unseen):
    """Returns one repository's examples for each task."""
    asked = [*cases_in(folder, "asked.jsonl", clone), *gathering.written_questions(labelled)]
    asked += gathering.foreign_questions(folder, folders)
    gathered = {
        Task.QUESTION: list(gathering.questions(inquiry, asked, unseen.asked)),
        Task.DOCUMENT: list(gathering.records(inquiry, cases_in(folder, "records.jsonl", clone), unseen.asked)),
        Task.CODE: list(gathering.lines(inquiry.snapshot, folder, clone)),
        Task.HAZARD: list(gathering.hazards(inquiry.snapshot, folder, clone)),
    }
    examples = {task: [] for task in SETTINGS}
    for task, cases in gathered.items():
        add_examples(examples, task, cases, fold, unseen)
    return examples


def _asked_in_vain(inquiry, folder, clone, whole):
    """Returns as examples the questions that only a forge could answer. They are long, as no others are."""
    examples = {Task.QUESTION: []}
    gathered = gathering.questions(inquiry, cases_in(folder, "declined.jsonl", clone), whole.asked)
    add_examples(examples, Task.QUESTION, gathered, FOLDS, whole)
    unanswered = {"should_be_refused": False, "weight": _WEIGHT_IF_IN_VAIN}
    return {Task.QUESTION: [each._replace(**unanswered) for each in examples[Task.QUESTION]]}


def add_examples(examples, task, gathered, fold, unseen):
    """Adds some cases to a task's examples."""
    for case, found, right in gathered:
        quotes = [quote._replace(features=features_of(quote, unseen)) for quote in found]
        if task is Task.DOCUMENT:
            files = by_source(quotes)
            is_about = [path in case["files"] for path in files]
            examples[task].append(Example(fold, list(map(pooled, files.values())), is_about, not case["files"]))
            continue
        is_written = "written for a passage" in case
        # A foreign question is easier to refuse than a real one, so it has no say in the least score.
        should_be_refused = not (is_written or case["quotes"] or "foreign" in case)
        weight = _WEIGHT_IF_WRITTEN if is_written else 1.0
        examples[task].append(Example(fold, [each.features for each in quotes], right, should_be_refused, weight))


def write(path, weights):
    """Writes one weight to a line, so that a refit can be read as a diff."""
    path.write_text(json.dumps(weights, indent=0, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
