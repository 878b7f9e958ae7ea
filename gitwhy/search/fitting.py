"""Fitting the keyword index. Only this module and `linking` import scikit-learn, and no warm question imports them."""

import struct
from collections.abc import Sequence

import numpy
from sklearn.feature_extraction.text import CountVectorizer

from gitwhy.search.corpus import Page
from gitwhy.search.keywords import POSTING, page_terms

_SATURATION = 2.5
_LENGTH_SHARE = 0.85


def fit(pages: Sequence[tuple[str, Page]]) -> dict[str, bytes]:
    """For each term, the documents that hold it with its frequency there, saturated and scaled by length."""
    documents = [page_terms(path, page) for path, page in pages]
    if not any(documents):
        return {}
    vectorizer = CountVectorizer(analyzer=iter)
    counts = vectorizer.fit_transform(documents).tocsc().astype(float)
    lengths = numpy.asarray(counts.sum(axis=1)).ravel()
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / lengths.mean())
    postings = numpy.empty(counts.nnz, dtype=[("document", "<u4"), ("weight", "<f4")])
    assert postings.itemsize == struct.calcsize(POSTING)
    postings["document"] = counts.indices
    postings["weight"] = counts.data / (counts.data + damping[counts.indices])
    bounds = counts.indptr
    return {
        term: postings[bounds[column] : bounds[column + 1]].tobytes() for term, column in vectorizer.vocabulary_.items()
    }
