"""How well a target is covered by decisions that still hold."""

from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import Alignment
from gitwhy.decisions.currency import Score, currency_of, score_of
from gitwhy.decisions.standing import Authority, Currency
from gitwhy.git.objects import Tree
from gitwhy.ledger.ledger import RULINGS, Ledger
from gitwhy.text.filenames import extension_of, folder_of, is_authored

_SHARE_DIGITS = 3


def alignment(subject: Subject) -> Alignment:
    """Counts the records in each section, whether or not their rows are shown."""
    inquiry = subject.inquiry
    governing = [
        (currency_of(standing, inquiry.meter.drift(standing)), match.link) for standing, match in subject.governing
    ]
    uncheckable = sum(each.authority is Authority.ACCEPTED and not each.governs for each, _ in subject.related)
    candidates = len(subject.candidates) + len(subject.mined)
    score: Score = "unknown" if RULINGS in inquiry.deadline.left_out else score_of(governing)
    return {
        "score": score,
        "governing_count": len(governing) + len(subject.withdrawn) + uncheckable + candidates,
        "active_count": len(governing),
        "deprecated_count": len(subject.withdrawn),
        "uncheckable_count": uncheckable,
        "candidate_count": candidates,
        "stale_count": sum(currency is Currency.NEEDS_REVIEW for currency, _ in governing),
        "sibling_coverage": _sibling_coverage(inquiry.ledger, inquiry.snapshot.tree, subject.target),
    }


def _sibling_coverage(ledger: Ledger, tree: Tree, target: Target) -> float | None:
    """The share of comparable files that is governed: the others with the same extension, or a folder's own."""
    if not ledger.is_whole:
        return None
    entries = tree.children(target.path if target.is_folder else folder_of(target.path))
    siblings = [path for path, entry in entries.items() if entry.is_file and path != target.path and is_authored(path)]
    if not target.is_folder:
        siblings = [path for path in siblings if extension_of(path) == extension_of(target.path)]
    return round(sum(map(ledger.governed, siblings)) / len(siblings), _SHARE_DIGITS) if siblings else None
