"""The one way in for a question, from the command line, Python or MCP."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple, cast

from gitwhy import limits
from gitwhy.answers.ahead import reading_ahead
from gitwhy.answers.basis import with_basis
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.routing import Mode, commit_named, is_generated_id, route
from gitwhy.answers.target import Target
from gitwhy.answers.timing import cut_short_warning, overtime_for
from gitwhy.answers.types import Answer
from gitwhy.answers.warning import warnings_of
from gitwhy.context.opened import DEFAULT_TIMEOUT, OpenedRepository, open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import Progress
from gitwhy.errors import GitWhyError
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.naming import is_numbered, name_of_record


class Question(NamedTuple):
    """What was asked, as the command line's arguments or `get_why`'s give it."""

    words: Sequence[str] = ()
    targets: Sequence[str] = ()
    id: str | None = None
    repo: str | None = None
    at: str | None = None
    budget: int | None = None
    full: bool = False
    timeout: float = DEFAULT_TIMEOUT
    symbol: bool | str = False
    """True asks for the symbol around the first target's lines, and a text names a symbol in it."""

    @property
    def query(self) -> str:
        """The words as one text."""
        return " ".join(self.words)


def ask(
    question: Question, *, cwd: str | None = None, progress: Progress | None = None, read_ahead: bool = False
) -> Answer:
    """The answer to a question about the repository at `cwd`, or about the workspace.

    With `read_ahead` it may start Python again in the current folder, which only our own programs can count on.
    """
    if isinstance(question.symbol, str) and question.symbol and not (question.words or question.targets):
        question = question._replace(words=[question.symbol], symbol=True)
    _check(question)
    answer: Answer
    if question.repo == "all":
        answer = _everywhere(question, cwd)
    else:
        if question.repo is not None:
            from gitwhy.git.registry import folder_of_repository

            cwd = folder_of_repository(question.repo)
        answer = open_repository(
            lambda opened: _answer(opened, question, read_ahead and cwd is None),
            cwd=cwd,
            timeout=question.timeout,
            progress=progress,
        )
    whole = cast(dict[str, Any], answer)
    if question.budget is None:
        return cast(Answer, with_basis(whole))

    from gitwhy.answers.budget import fit

    return cast(Answer, fit(whole, question.budget))


def brief(question: Question, *, progress: Progress | None = None) -> str:
    """The brief for the files that a question names, as its words or as its targets. It is about the current folder."""
    from gitwhy.answers.brief import LANES, brief_of
    from gitwhy.answers.modes.path import path_answer

    _check(question)
    if question.id or question.repo or question.budget or not (question.words or question.targets):
        raise GitWhyError("a brief is about files of this repository", "ask as in `git why src/auth.py --brief`")

    def work(opened: OpenedRepository) -> str:
        with _snapshot_for(opened, question, read_ahead=True) as snapshot:
            inquiry = Inquiry(snapshot, full=True)
            mode = route(snapshot, question.words, ()) if question.words else Mode.TARGETS
            if mode not in (Mode.PATH, Mode.TARGETS):
                raise GitWhyError(f'"{question.query}" is no path', "--brief takes files or folders; drop it to search")
            targets = _targets(snapshot, question, mode)
            targets[0].means_symbol |= bool(question.symbol)
            answer = path_answer(inquiry, targets, LANES)
        answer["path"] = ", ".join(target.shown for target in targets)
        if opened.deadline.left_out:
            answer["incomplete"] = opened.deadline.left_out
        return brief_of(answer)

    return open_repository(work, timeout=question.timeout, progress=progress)


def _check(question: Question) -> None:
    texts = (*question.words, *question.targets, question.id or "", str(question.symbol))
    if any(len(text) > limits.QUESTION_CHARACTERS for text in texts):
        raise _too_long()
    if question.words and not question.query.strip():
        raise _no_words(question.query)
    if question.id is not None and (question.words or question.targets):
        raise GitWhyError("an id can't be combined with a query or a target", "ask for one or the other")
    if question.symbol and not (question.words or question.targets):
        raise GitWhyError("--symbol needs a file and a line", "ask as in `git why src/auth.py:44 --symbol`")
    if math.isnan(question.timeout) or question.timeout < 0:
        raise GitWhyError(f"{question.timeout} is not a timeout", "give a number of seconds, such as 30")


def _check_searchable(query: str) -> None:
    if len(query) > limits.QUESTION_CHARACTERS:
        raise _too_long()
    if not any(map(str.isalnum, query)):
        raise _no_words(query)


def _too_long() -> GitWhyError:
    return GitWhyError(
        f"the question is longer than the limit of {limits.QUESTION_CHARACTERS:,} characters",
        "ask it in a sentence or two",
    )


def _no_words(query: str) -> GitWhyError:
    return GitWhyError(
        f'the question "{query}" has no words in it',
        "ask in words or name a file; with no argument you get the dashboard",
    )


def _everywhere(question: Question, cwd: str | None) -> Answer:
    from gitwhy.answers.modes.workspace import workspace_answer

    if not question.words or question.targets or is_generated_id(question.query):
        raise GitWhyError(
            "--repo all only searches: the dashboard, paths and ids belong to one repository",
            'ask in words, as in `git why "redis" --repo all`, or name one repository with --repo NAME',
        )
    _check_searchable(question.query)
    return workspace_answer(question.query, cwd=cwd, at=question.at, full=question.full, timeout=question.timeout)


def _answer(opened: OpenedRepository, question: Question, read_ahead: bool) -> Answer:
    deadline = opened.deadline
    with _snapshot_for(opened, question, read_ahead) as snapshot:
        inquiry = Inquiry(snapshot, question.full)
        answer = _by_mode(opened, inquiry, question)
    warnings = warnings_of(answer, opened.problems(), inquiry.ledger)
    if deadline.left_out:
        answer["incomplete"] = deadline.left_out
        warnings.append(cut_short_warning(deadline.left_out, question.timeout))
    if warnings:
        answer["warnings"] = warnings
    return answer


@contextmanager
def _snapshot_for(opened: OpenedRepository, question: Question, read_ahead: bool) -> Iterator[Snapshot]:
    """The revision that a question is about, with the overtime and the second process that the question may have."""
    with overtime_for(question._replace(timeout=0), opened.deadline, opened.memo):
        snapshot = opened.snapshot(question.at)
        words = question.words if question.id is None else [question.id]
        with reading_ahead(snapshot, words, question.targets) if read_ahead else nullcontext():
            yield snapshot


def _by_mode(opened: OpenedRepository, inquiry: Inquiry, question: Question) -> Answer:
    """Each mode is imported when it is needed: a warm answer takes less time than importing them all would."""
    snapshot, query = inquiry.snapshot, question.query
    mode = route(snapshot, question.words, _record_ids(inquiry.ledger)) if question.words else None
    if question.id is not None or mode is Mode.REFERENCE:
        from gitwhy.answers.modes.reference import reference_answer

        return reference_answer(inquiry, query if question.id is None else question.id)
    if mode is Mode.COMMIT and (commit := commit_named(snapshot, query)):
        from gitwhy.answers.modes.commit import commit_answer

        return commit_answer(opened, inquiry, query, commit)
    targets = _targets(snapshot, question, mode)
    if mode is Mode.SEARCH:
        from gitwhy.answers.modes.search import search_answer

        _check_searchable(query)
        return search_answer(inquiry, query, targets, question.symbol)
    if targets:
        from gitwhy.answers.modes.path import path_answer

        if isinstance(question.symbol, str) and question.symbol:
            targets[0].symbol_name = question.symbol
        targets[0].means_symbol |= bool(question.symbol)
        return path_answer(inquiry, targets)

    from gitwhy.answers.modes.health import health_answer

    return health_answer(inquiry)


def _targets(snapshot: Snapshot, question: Question, mode: Mode | None) -> list[Target]:
    """The paths among the words, and then those given as targets, each once: with its lines or symbol, if any."""
    in_words: dict[Mode | None, Sequence[str]] = {Mode.TARGETS: question.words, Mode.PATH: [question.query]}
    by_path: dict[str, Target] = {}
    for typed in (*in_words.get(mode, ()), *question.targets):
        target = Target(snapshot, typed)
        if target.path not in by_path or target.lines or target.means_symbol:
            by_path[target.path] = target
    return list(by_path.values())


def _record_ids(ledger: Ledger) -> Sequence[str]:
    """The ids of the records or, if there was no time to read them, the names of the documents that are numbered."""
    if ledger.is_whole:
        return ledger.ids
    return [name for name in map(name_of_record, ledger.snapshot.listed) if is_numbered(name)]
