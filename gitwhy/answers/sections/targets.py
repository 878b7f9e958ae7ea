"""The section that gives each of several targets its own records and story."""

from collections.abc import Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.archaeology import archaeology
from gitwhy.answers.sections.candidates import candidate_rows
from gitwhy.answers.sections.governing import governing_rows
from gitwhy.answers.sections.origin import origin_story
from gitwhy.answers.sections.related import related_rows
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import RELATED
from gitwhy.answers.types import PathAnswer, TargetContext
from gitwhy.linking.inference import Inference


def add_targets(answer: PathAnswer, subject: Subject) -> None:
    """Sets `target_context`, if there is more than one target."""
    if len(subject.targets) > 1:
        answer["target_context"] = target_contexts(subject.inquiry, subject.targets, subject.inference)


def target_contexts(inquiry: Inquiry, targets: Sequence[Target], inference: Inference) -> dict[str, TargetContext]:
    """Each target's context, by its path."""
    return {target.shown: _context(Subject(inquiry, [target], inference)) for target in targets}


def _context(subject: Subject) -> TargetContext:
    deadline = subject.inquiry.deadline
    governing, candidates = governing_rows(subject), candidate_rows(subject)
    context: TargetContext = {
        "exists": subject.target.exists,
        "governing_decisions": governing,
        "candidate_decisions": candidates,
        "origin_story": origin_story(subject, [*governing, *candidates]),
    }
    if subject.needs_digging:
        context["git_archaeology"] = archaeology(subject)
    with deadline.part(RELATED):
        if related := related_rows(subject):
            context["related"] = related
    return context
