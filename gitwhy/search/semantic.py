"""How close each record is to a question in meaning, by a small local sentence model."""

import base64
import os
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from gitwhy.cache.memo import Memo
from gitwhy.deadline import Deadline
from gitwhy.search import model_files
from gitwhy.search.corpus import Page, Part, page_name

_TOKENS = 200
_MOST_PARTS = 40
_DIMENSIONS = 384


def similarities(
    memo: Memo,
    deadline: Deadline,
    pages: Mapping[str, Page],
    blobs: Mapping[str, str],
    question: NDArray[numpy.float32],
) -> dict[str, tuple[float, Part | None]]:
    """Returns each page's closeness to a question's vector, and its closest passage. Each page's vectors are kept."""
    by_name = {page_name(path, blobs[path]): page for path, page in pages.items()}

    def embed_each(missing: list[str]) -> Iterator[tuple[str, str]]:
        for done, name in enumerate(missing):
            deadline.check()
            deadline.report("Reading records for their meaning", done, len(missing))
            yield name, _packed(by_name[name])

    stored = memo.each(str, ("vectors", model_files.NAME), by_name, embed_each)
    found = {}
    for path in pages:
        vectors = numpy.frombuffer(base64.b64decode(stored[page_name(path, blobs[path])]), numpy.float16)
        title, *parts = (vectors.reshape(-1, _DIMENSIONS).astype(numpy.float32) @ question).tolist()
        best = max(parts, default=title)
        found[path] = max(best, title), pages[path].parts[parts.index(best)] if parts else None
    return found


def _packed(page: Page) -> str:
    texts = [page.title, *(f"{page.title}. {part.text}" for part in page.parts[:_MOST_PARTS])]
    return base64.b64encode(numpy.array([embed(text) for text in texts], numpy.float16).tobytes()).decode()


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
