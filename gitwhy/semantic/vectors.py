"""How close texts are in meaning, by a small local sentence model."""

import base64
import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.semantic import model_files

_TOKENS = 200
_DIMENSIONS = 384


def vectors_of(repo: Repository, texts: Sequence[str]) -> NDArray[numpy.float32]:
    """Returns a row for each short text."""
    packed = _embedded(repo, texts, model_files.NAME)
    stored = b"".join(base64.b64decode(packed[text]) for text in texts)
    return numpy.frombuffer(stored, numpy.float16).reshape(-1, _DIMENSIONS).astype(numpy.float32)


@cached_each("Reading texts for their meaning")
def _embedded(repo: Repository, texts: list[str], model: str) -> Iterator[tuple[str, str]]:
    return ((text, base64.b64encode(embed(text).astype(numpy.float16).tobytes()).decode()) for text in texts)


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
