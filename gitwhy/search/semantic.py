"""How close each record is to a question in meaning, by a small local sentence model."""

import base64
import os
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from gitwhy.ledger.view import View
from gitwhy.search import model
from gitwhy.search.corpus import Corpus, Page, Part
from gitwhy.text.filenames import extension_of

_TOKENS = 200
_MOST_PARTS = 40
_DIMENSIONS = 384


def similarities(
    view: View, corpus: Corpus, blobs: Mapping[str, str], query: str
) -> dict[str, tuple[float, Part | None]]:
    """Each document's closeness, and its closest passage. Empty, with a warning, if the model can't be loaded."""
    try:
        question = _embed(query)
    except Exception as error:  # Neither library has a base class for its errors.
        view.warn(
            [
                f"the semantic model can't be used ({str(error)[:120]}); `git why model remove`, "
                "then `git why model download`"
            ]
        )
        return {}
    pages = corpus.pages(blobs)
    names = {f"{blob}.{extension_of(path)}": path for path, blob in blobs.items()}
    stored = view.memo.each(
        str, ("vectors", model.NAME), names, lambda missing: {name: _packed(pages[names[name]]) for name in missing}
    )
    found = {}
    for path, blob in blobs.items():
        vectors = numpy.frombuffer(base64.b64decode(stored[f"{blob}.{extension_of(path)}"]), numpy.float16)
        title, *parts = (vectors.reshape(-1, _DIMENSIONS).astype(numpy.float32) @ question).tolist()
        best = max(parts, default=title)
        found[path] = max(best, title), pages[path].parts[parts.index(best)] if parts else None
    return found


def _packed(page: Page) -> str:
    texts = [page.title, *(f"{page.title}. {part.text}" for part in page.parts[:_MOST_PARTS])]
    return base64.b64encode(numpy.array([_embed(text) for text in texts], numpy.float16).tobytes()).decode()


@cache
def _load(folder: str) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(os.path.join(folder, model.TOKENIZER)).compile()
    options = onnxruntime.SessionOptions()
    # The texts are short, and more threads only spin while they wait for each other.
    options.intra_op_num_threads = 1
    return tokenizer, onnxruntime.InferenceSession(
        os.path.join(folder, model.NETWORK), options, providers=["CPUExecutionProvider"]
    )


def _embed(text: str) -> NDArray[numpy.float32]:
    """One text at a time: the quantised model scales each batch as a whole, so batches would change the result."""
    tokenizer, session = _load(model.folder())
    tokens = tokenizer.encode(text.encode("utf-8", "replace").decode(), padding=None, truncation=None).ids
    ids = numpy.array([tokens[:-1][:_TOKENS] + tokens[-1:]], numpy.int64)
    states = session.run(
        None, {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
    )
    mean: NDArray[numpy.float32] = states[0][0].mean(axis=0)
    return mean / numpy.linalg.norm(mean)
