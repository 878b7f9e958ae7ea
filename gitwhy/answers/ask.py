"""The one way in for a question, from the command line, Python or MCP."""

import math
import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from gitwhy import limits
from gitwhy.answers.basis import with_basis
from gitwhy.answers.brief import BRIEF_SECTIONS, brief_of
from gitwhy.answers.budget import fit
from gitwhy.answers.discussions import add_discussions_of_code
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.annotate import annotated_answer
from gitwhy.answers.modes.commit import commit_answer
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.modes.path import path_answer
from gitwhy.answers.modes.reference import reference_answer
from gitwhy.answers.modes.search import search_answer
from gitwhy.answers.modes.thread import thread_answer
from gitwhy.answers.modes.workspace import workspace_answer
from gitwhy.answers.routing import Mode, commit_named, is_generated_id, route
from gitwhy.answers.target import Target
from gitwhy.answers.timing import cut_short_warning
from gitwhy.answers.types import Answer
from gitwhy.answers.warning import warnings_of
from gitwhy.context.opening import DEFAULT_TIMEOUT, open_repository, problems_of
from gitwhy.context.snapshot import Snapshot, snapshot_at
from gitwhy.deadline import Progress
from gitwhy.discussions.documents import THREAD_NAME
from gitwhy.errors import GitWhyError
from gitwhy.git.registry import folder_of_repository
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.problems import Problem, ProblemKind
from gitwhy.records.naming import is_numbered, name_of_record


class WhyRequest(NamedTuple):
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
    annotate: bool = False

    @property
    def query(self) -> str:
        """The words as one text."""
        return " ".join(self.words)


def ask(request: WhyRequest, *, cwd: str | None = None, progress: Progress | None = None) -> Answer:
    """The answer to a question about the repository at `cwd`, or about the workspace."""
    if isinstance(request.symbol, str) and request.symbol and not (request.words or request.targets):
        request = request._replace(words=[request.symbol], symbol=True)
    _check(request)
    if request.repo == "all":
        answer = _everywhere(request, cwd)
    else:
        folder = cwd if request.repo is None else folder_of_repository(request.repo)
        answer = open_repository(
            lambda repo: _answer(repo, request), cwd=folder, timeout=request.timeout, progress=progress
        )
    whole = cast(dict[str, Any], answer)
    return cast(Answer, with_basis(whole) if request.budget is None else fit(whole, request.budget))


def brief(request: WhyRequest, *, progress: Progress | None = None) -> str:
    """The brief for the files that a question names, as its words or as its targets. It is about the current folder."""
    _check(request)
    if request.annotate:
        raise _not_one_file()
    if request.id or request.repo or request.budget or not (request.words or request.targets):
        raise GitWhyError("a brief is about files of this repository", "ask as in `git why src/auth.py --brief`")

    def work(repo: Repository) -> str:
        snapshot = snapshot_at(repo, request.at)
        inquiry = Inquiry(snapshot, full=True)
        mode = route(snapshot, request.words, ()) if request.words else Mode.TARGETS
        if mode not in (Mode.PATH, Mode.TARGETS):
            raise GitWhyError(f'"{request.query}" is no path', "--brief takes files or folders; drop it to search")
        targets = _targets(snapshot, request, mode)
        answer = path_answer(inquiry, targets, BRIEF_SECTIONS)
        add_discussions_of_code(answer, inquiry)
        answer["warnings"] = warnings_of(answer, problems_of(repo), inquiry.ledger, [each.path for each in targets])
        answer["path"] = ", ".join(target.shown for target in targets)
        if repo.deadline.left_out:
            answer["incomplete"] = repo.deadline.left_out
        return brief_of(answer, _typed_paths(request, mode), request.at)

    return open_repository(work, timeout=request.timeout, progress=progress)


def _check(request: WhyRequest) -> None:
    texts = (*request.words, *request.targets, request.id or "", str(request.symbol))
    if any(len(text) > limits.QUESTION_CHARACTERS for text in texts):
        raise _too_long()
    if request.words and not request.query.strip():
        raise _no_words(request.query)
    if request.id is not None and (request.words or request.targets):
        raise GitWhyError("an id can't be combined with a query or a target", "ask for one or the other")
    if request.symbol and not (request.words or request.targets):
        raise GitWhyError("--symbol needs a file and a line", "ask as in `git why src/auth.py:44 --symbol`")
    if request.annotate and (request.id or request.budget is not None or request.repo == "all"):
        raise _not_one_file()
    if math.isnan(request.timeout) or request.timeout < 0:
        raise GitWhyError(f"{request.timeout} is not a timeout", "give a number of seconds, such as 30")


def _check_searchable(query: str) -> None:
    if len(query) > limits.QUESTION_CHARACTERS:
        raise _too_long()
    if not any(map(str.isalnum, query)):
        raise _no_words(query)


def _not_one_file() -> GitWhyError:
    return GitWhyError(
        "--annotate takes one file, and no --brief, --budget or --id", "ask as in `git why src/auth.py --annotate`"
    )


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


def _everywhere(request: WhyRequest, cwd: str | None) -> Answer:
    if not request.words or request.targets or is_generated_id(request.query):
        raise GitWhyError(
            "--repo all only searches: the dashboard, paths and ids belong to one repository",
            'ask in words, as in `git why "redis" --repo all`, or name one repository with --repo NAME',
        )
    _check_searchable(request.query)
    return workspace_answer(request.query, cwd=cwd, at=request.at, full=request.full, timeout=request.timeout)


def _answer(repo: Repository, request: WhyRequest) -> Answer:
    inquiry = Inquiry(snapshot_at(repo, request.at), request.full)
    answer = _by_mode(inquiry, request)
    add_discussions_of_code(answer, inquiry)
    warnings = warnings_of(answer, problems_of(repo), inquiry.ledger)
    if left_out := repo.deadline.left_out:
        answer["incomplete"] = left_out
        warnings.append(cut_short_warning(left_out, request.timeout))
    if warnings:
        answer["warnings"] = warnings
    return answer


def _by_mode(inquiry: Inquiry, request: WhyRequest) -> Answer:
    snapshot, query, library = inquiry.snapshot, request.query, inquiry.library
    if request.annotate:
        if len(typed := [*request.words, *request.targets]) != 1:
            raise _not_one_file()
        return annotated_answer(inquiry, _targets(snapshot, request._replace(targets=typed), None)[0])
    if library and THREAD_NAME.fullmatch(query) and (thread := library.thread(query)):
        return thread_answer(inquiry, library, thread)
    mode = route(snapshot, request.words, _record_ids(inquiry.ledger)) if request.words else None
    if request.id is not None or mode is Mode.REFERENCE:
        return reference_answer(inquiry, query if request.id is None else request.id)
    if mode is Mode.COMMIT and (commit := commit_named(snapshot, query)):
        return commit_answer(inquiry, query, commit)
    targets = _targets(snapshot, request, mode)
    if mode is Mode.SEARCH:
        _check_searchable(query)
        return search_answer(inquiry, query, targets, request.symbol)
    return path_answer(inquiry, targets) if targets else health_answer(inquiry)


def _typed_paths(request: WhyRequest, mode: Mode | None) -> list[str]:
    """The paths among the words, and then those given as targets."""
    in_words: dict[Mode | None, Sequence[str]] = {Mode.TARGETS: request.words, Mode.PATH: [request.query]}
    return list(dict.fromkeys([*in_words.get(mode, ()), *request.targets]))


def _targets(snapshot: Snapshot, request: WhyRequest, mode: Mode | None) -> list[Target]:
    """The targets of a question, each once. Only the first is traced."""
    typed = {each: Target(snapshot, each) for each in _typed_paths(request, mode)}
    by_path: dict[str, Target] = {}
    for target in typed.values():
        if target.path not in by_path or (target.is_part and not by_path[target.path].is_part):
            by_path[target.path] = target
    targets = list(by_path.values())
    if targets and mode is not Mode.SEARCH:
        for text in (text for text, target in typed.items() if target.is_part and target is not targets[0]):
            message = f"only one place is traced at a time, so ask for the other by itself: git why {shlex.quote(text)}"
            snapshot.repo.warn(Problem(ProblemKind.SKIPPED_INPUT, "", message))
        targets[0].means_symbol |= bool(request.symbol)
        if isinstance(request.symbol, str) and request.symbol:
            targets[0].symbol_name = request.symbol
    return targets


def _record_ids(ledger: Ledger) -> Sequence[str]:
    """The ids of the records or, if there was no time to read them, the names of the documents that are numbered."""
    if ledger.is_whole:
        return ledger.ids
    return [name for name in map(name_of_record, ledger.snapshot.listed) if is_numbered(name)]
