"""TF-IDF similarity between records and source files."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from gitwhy.search.corpus import Page
from gitwhy.search.inference import Inferred
from gitwhy.text.filenames import folder_of, stem_of
from gitwhy.text.words import spellings, terms

CUT = 0.125
_PER_FILE = 5


def link(pages: Mapping[str, Page], words: Mapping[str, Mapping[str, int]], companions: Mapping[str, Mapping[str, str]]) -> dict[str, list[Inferred]]:
    return {}
