"""Tells the judge how a passage or a quote suits the kind of question: a "why not", a removal, a value."""

import re

from gitwhy.reasons.asked import Asked
from gitwhy.reasons.judge import RULED_OUT
from gitwhy.reasons.passage import Features, Passage, PassageKind, passage_terms
from gitwhy.reasons.question import REMOVAL
from gitwhy.reasons.quotes import Quote
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import BECAUSE
from gitwhy.text.words import terms

_PRAISE = pattern(r"(?i)\W*(?:pros\b(?! and)|advantages?\b|benefits?\b|good,|positive\b)")
_CONTEXT = pattern(r"(?i)context|background")
_HEADS_A_REASON = pattern(r"(?i)^why|\?$|motivation|rationale")
_DOC_OF_REASONS = pattern(r"(?i)faq|design|why|troubleshoot|migrat|upgrad|rationale")
_BESIDE_THE_PRODUCT = pattern(r"(?i)example|sample|bench|contrib|^\.")
_DENIAL = pattern(r"(?i)\b(?:not?|never|cannot|without|avoid|(?:disabl|skip|ignor)\w*)\b|n't\b")
_BECAUSE = verbose(BECAUSE, re.IGNORECASE)


def passage_suits(asked: Asked, passage: Passage, context: str) -> Features:
    """Returns the features of a passage, with the text that it came with."""
    question, share_in = asked.question, asked.topic.share_in
    whole, held = f"{passage.heading} {passage.text} {context}", {*passage_terms(passage), *terms(context)}
    path, in_passage, in_heading = passage.file or "", share_in(held), share_in(terms(passage.heading))
    features = asked.lacking(held) | {
        "words beyond five": max(0, len(question.needed) - 5) / 4,
        "up to half in passage": min(in_passage, 0.5),
        "lacks one of few": (1 - in_passage) / len(question.needed),
        "only in path": share_in(set(terms(path)) - held),
        "beside the product": bool(_BESIDE_THE_PRODUCT.search(path)),
        "in a doc of reasons": bool(path and _DOC_OF_REASONS.search(f"{path} {passage.label}")),
        "in a heading of a reason": in_heading * bool(_HEADS_A_REASON.search(passage.heading)),
        f"asks about the past, in a {passage.kind}": question.is_about_the_past,
        "asks for a number": bool(question.numbers),
        "has the number": question.has_a_number_in(whole),
        "asks why not": question.is_why_not,
        "asks about removal": question.is_about_removal,
        "removes as asked": question.is_about_removal and bool(REMOVAL.search(whole)),
        "removes it in heading": in_heading * (question.is_about_removal and bool(REMOVAL.search(passage.heading))),
    }
    cannot_answer = (question.is_why_not and _is_no_objection(asked, passage)) or (
        question.is_about_a_value and not features["has the number"]
    )
    return features | ({RULED_OUT: 1} if cannot_answer else {})


def quote_suits(asked: Asked, quote: Quote) -> Features:
    """Returns what a quote's own sentences add to those."""
    question, text = asked.question, " ".join(quote.sentences)
    is_tied, in_quote = "tied" in quote.features, quote.features["in quote"]
    denials = filter(_DENIAL.search, [quote.passage.heading, *quote.sentences] if question.is_why_not else [])
    explained = (each[: because.start()] for each in quote.sentences if (because := _BECAUSE.search(each)))
    return {
        "spelled in quote": asked.spelled_in(text),
        "spelled in heading": asked.spelled_in(quote.passage.heading),
        "in a denial": max((asked.topic.share_in(terms(each)) for each in denials), default=0),
        "before a because": max((asked.topic.share_in(terms(each)) for each in explained), default=0),
        "lacks the value": question.is_about_a_value and not question.has_a_number_in(text),
        "in a tied quote": is_tied * in_quote,
        "tied comment on another thing": is_tied and quote.passage.kind is PassageKind.COMMENT and not in_quote,
    }


def _is_no_objection(asked: Asked, passage: Passage) -> bool:
    """What is said in favour of X doesn't answer "why not X". Nor does the context of a record on another thing."""
    is_context = passage.kind is PassageKind.RECORD and _CONTEXT.match(passage.heading)
    only_mentions = is_context and not asked.topic.share_in(terms(passage.label))
    return bool(only_mentions) or any(map(_PRAISE.match, [passage.heading, passage.text]))
