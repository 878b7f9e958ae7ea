"""The version of everything that fills the cache: this package's files, its libraries and Python."""

import contextlib
import os
import sys
import zlib
from functools import cache

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
LIBRARIES = (
    "chardet",
    "charset_normalizer",
    "google_re2",
    "markdown_it_py",
    "numpy",
    "pygit2",
    "pygments",
    "pystemmer",
    "python_frontmatter",
    "pyyaml",
    "scikit_learn",
    "tree_sitter",
)
"""How the names of the distributions start whose results are cached."""


@cache
def code_version() -> str:
    """A text that differs for any other code, so no version number ever needs raising."""
    return f"{checksum_of_folder(_PACKAGE)} {sys.version_info[:2]} {_installed_libraries()}"


def checksum_of_folder(folder: str, checksum: int = 0) -> int:
    """A checksum of the names and contents of all files below a folder, but for Python's compiled ones."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name == "__pycache__":
            continue
        checksum = zlib.crc32(os.fsencode(entry.name), checksum)
        if entry.is_dir():
            checksum = checksum_of_folder(entry.path, checksum)
        elif entry.is_file():
            with open(entry.path, "rb", buffering=0) as file:
                checksum = zlib.crc32(file.readall(), checksum)
    return checksum


def _installed_libraries() -> list[str]:
    """Their metadata folders, whose names hold their versions. Asking `importlib.metadata` takes far longer."""
    names: set[str] = set()
    for folder in filter(None, sys.path):
        with contextlib.suppress(OSError):
            names.update(name.lower() for name in os.listdir(folder) if name.endswith("-info"))
    return sorted(name for name in names if name.startswith(LIBRARIES))
