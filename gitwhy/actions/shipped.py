"""The files that ship beside the code: `hooks/` and `.adr-template.md`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> bytes:
    """A wheel carries them inside the package; a checkout has them at its top."""
    packaged = _PACKAGE / "shipped"
    return ((packaged if packaged.is_dir() else _PACKAGE.parent) / name).read_bytes()
