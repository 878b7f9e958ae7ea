"""The files that ship beside the code: `hooks/` and `.adr-template.md`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> bytes:
    """Returns a shipped file's bytes. A wheel carries them inside the package; a checkout has them at its top."""
    packaged = _PACKAGE / "shipped"
    folder = packaged if packaged.is_dir() else _PACKAGE.parent
    return (folder / name).read_bytes()
