"""How close texts are in meaning, by a small local sentence model."""

import base64
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.search import model_files
from gitwhy.search.corpus import Page, Part

_TOKENS = 200
_MOST_PARTS = 40
_OUTSET_PARTS = 2
_DIMENSIONS = 384


class Closeness(NamedTuple):
    """How close a page is to a question in meaning."""

    best: float
    """The closeness of its title or its closest passage."""
    outset: float
    """The mean closeness of its first passages, which say what it is about."""
    part: Part | None


def similarities(repo: Repository, pages: Mapping[str, Page], question: NDArray[numpy.float32]) -> dict[str, Closeness]:
    """Returns each page's closeness to a question's vector."""
    found = {}
    for path, page in pages.items():
        title, *parts = (vectors_of(repo, _texts_of(page)) @ question).tolist()
        best = max(parts, default=title)
        part = page.parts[parts.index(best)] if parts else None
        found[path] = Closeness(max(best, title), fmean(parts[:_OUTSET_PARTS] or [title]), part)
    return found


def vectors_of(repo: Repository, texts: Sequence[str]) -> NDArray[numpy.float32]:
    """Returns a row for each short text."""
    packed = _embedded(repo, texts, model_files.NAME)
    stored = b"".join(base64.b64decode(packed[text]) for text in texts)
    return numpy.frombuffer(stored, numpy.float16).reshape(-1, _DIMENSIONS).astype(numpy.float32)


@cached_each("Reading texts for their meaning")
def _embedded(repo: Repository, texts: list[str], model: str) -> Iterator[tuple[str, str]]:
    return ((text, base64.b64encode(embed(text).astype(numpy.float16).tobytes()).decode()) for text in texts)


def _texts_of(page: Page) -> list[str]:
    return [page.title, *(f"{page.title}. {part.text}" for part in page.parts[:_MOST_PARTS])]


@cache
def _load(folder: str) -> tuple[Any, Any]:
    # The library reads this as it is imported, before any of its functions can be called.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(os.path.join(folder, model_files.TOKENIZER)).compile()
    options = onnxruntime.SessionOptions()
    # The texts are short, and more threads only spin while they wait for each other.
    options.intra_op_num_threads = 1
    return tokenizer, onnxruntime.InferenceSession(
        os.path.join(folder, model_files.NETWORK), options, providers=["CPUExecutionProvider"]
    )


def embed(text: str) -> NDArray[numpy.float32]:
    """One text at a time: the quantised model scales each batch as a whole, so batches would change the result."""
    tokenizer, session = _load(model_files.folder())
    tokens = tokenizer.encode(text.encode("utf-8", "replace").decode(), padding=None, truncation=None).ids
    ids = numpy.array([tokens[:-1][:_TOKENS] + tokens[-1:]], numpy.int64)
    states = session.run(
        None, {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
    )
    mean: NDArray[numpy.float32] = states[0][0].mean(axis=0)
    return mean / numpy.linalg.norm(mean)
