"""Where the sentence model of the `semantic` extra lives, and the one explicit way to get it."""

import os
from importlib.util import find_spec

from gitwhy.errors import GitWhyError

NAME = "Xenova/all-MiniLM-L6-v2"
NETWORK = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
_LIBRARIES = ("onnxruntime", "numpy", "tokenizers", "huggingface_hub")


def folder() -> str:
    """Only the user's environment chooses it. A repository never can."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return os.environ.get("GITWHY_MODEL_DIR") or os.path.join(cache, "gitwhy", "all-MiniLM-L6-v2")


def is_downloaded() -> bool:
    """Returns whether both of the model's files are there."""
    return all(os.path.isfile(os.path.join(folder(), name)) for name in (NETWORK, TOKENIZER))


def is_ready() -> bool:
    """Returns whether the model and the libraries that run it are there."""
    return is_downloaded() and all(map(find_spec, _LIBRARIES))


def download() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise GitWhyError("the semantic extra is not installed", 'run `pip install ".[semantic]"` in the gitwhy clone')

    from huggingface_hub import hf_hub_download

    try:
        for name in (TOKENIZER, NETWORK):
            hf_hub_download(NAME, name, local_dir=folder())
    except Exception as error:  # The hub's client raises its transport's own errors, which share no base class.
        raise GitWhyError(
            f"{NAME} could not be downloaded: {str(error).splitlines()[0]}",
            f"check the network, or put its {NETWORK} and {TOKENIZER} in {folder()}",
        ) from None


def remove() -> None:
    for name in (NETWORK, TOKENIZER):
        if os.path.isfile(path := os.path.join(folder(), name)):
            os.unlink(path)
