"""Path mode: what governs a file, whether it still holds, and where the file came from."""

from collections.abc import Callable, Collection, Sequence
from typing import cast

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.alignment import alignment
from gitwhy.answers.sections.archaeology import add_archaeology
from gitwhy.answers.sections.candidates import add_candidates
from gitwhy.answers.sections.cautions import add_cautions
from gitwhy.answers.sections.checks import add_checks
from gitwhy.answers.sections.comments import add_comments
from gitwhy.answers.sections.episodes import add_episodes
from gitwhy.answers.sections.governing import add_governing
from gitwhy.answers.sections.lines import add_lines
from gitwhy.answers.sections.near_misses import add_near_misses
from gitwhy.answers.sections.origin import add_origin
from gitwhy.answers.sections.related import add_related
from gitwhy.answers.sections.symbol import add_symbol
from gitwhy.answers.sections.targets import add_targets
from gitwhy.answers.sections.withdrawn import add_withdrawn
from gitwhy.answers.subject import Subject
from gitwhy.answers.submodules import asked_in_submodule, submodule_of
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY, MINED, RELATED
from gitwhy.answers.types import PathAnswer
from gitwhy.history.history import History
from gitwhy.ledger.ledger import RULINGS
from gitwhy.linking.inference import Inference
from gitwhy.text.filenames import name_of

Section = Callable[[PathAnswer, Subject], None]

SECTIONS: dict[Section, str] = {
    add_governing: RULINGS,
    add_checks: RULINGS,
    add_withdrawn: RULINGS,
    add_lines: HISTORY,
    add_symbol: HISTORY,
    add_episodes: HISTORY,
    add_cautions: "cautions",
    add_archaeology: HISTORY,
    add_comments: COMMENTS,
    add_candidates: MINED,
    add_related: RELATED,
    add_origin: HISTORY,
    add_near_misses: HISTORY,
    add_targets: RULINGS,
}
"""The sections, the most important first, each with what the answer is said to lack if time runs out there."""

_OF_THE_CODE = (add_lines, add_symbol, add_cautions, add_archaeology, add_comments, add_origin, add_near_misses)
"""For a file in a submodule, these are answered there."""
_SEARCHED_AT_ONCE = 4


def path_answer(inquiry: Inquiry, targets: Sequence[Target], only: Collection[Section] = ()) -> PathAnswer:
    """The answer about some paths, with all its sections or `only` some."""
    subject = Subject(inquiry, targets, Inference(inquiry.ledger))
    first, wanted = subject.target, [add for add in SECTIONS if add in only or not only]
    answer = cast(PathAnswer, {"mode": "path", "path": first.shown, "exists": first.exists, "decisions": []})
    if folder := submodule_of(inquiry.snapshot, first) if len(targets) == 1 or first.is_part else None:
        inside = [add for add in wanted if add in _OF_THE_CODE]
        wanted = [add for add in wanted if add not in inside]
        answer |= asked_in_submodule(inquiry, folder, first, lambda there, file: path_answer(there, [file], inside))
    elif not only:
        with inquiry.deadline.part(HISTORY):
            _prefetch(inquiry.history, subject)
    for add in wanted:
        with inquiry.deadline.part(SECTIONS[add]):
            add(answer, subject)
    answer["alignment"] = alignment(subject)
    answer["has_records"] = inquiry.has_records
    return answer


def _prefetch(history: History, subject: Subject) -> None:
    """Starts the git calls that the sections will need, so that they run side by side."""
    if subject.needs_digging:
        for target in subject.targets[:_SEARCHED_AT_ONCE]:
            if target.path:
                history.prefetch_mentions(name_of(target.path))
    if len(subject.targets) > 1:
        history.prepare(target.path for target in subject.targets)
