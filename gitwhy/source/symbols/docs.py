"""A docstring or comment as plain text."""

import re

_STRING = re.compile(r"""[a-zA-Z]{0,2}(\"{3}|'{3}|["'])(.*)\1""", re.DOTALL)
_MARKERS = re.compile(
    r"""
      ^ \s* (?: /\*+!? | //+!? | \#+ | --+ | ;+ | %+ | \*+(?!/) | =begin | =end )   # what opens a comment's line
    | \*+/ \s* $                                                                    # what closes a block
    """,
    re.VERBOSE,
)
_INLINE_TAG = re.compile(r"\{@\w+\s+#?([^{}]*)\}")  # {@link Session}
_REFERENCE = re.compile(r'<(?:see|paramref|typeparamref)\s+\w+="([^"<>]*)"\s*/>')  # <see cref="Session"/>
_MARKUP = re.compile(r"</?(?:b|br|code|c|em|i|li|ol|p|para|pre|remarks|strong|summary|tt|ul)\s*/?>")


def docstring_text(literal: str) -> str:
    """Returns what a Python string literal says, without its quotes and indentation."""
    match = _STRING.fullmatch(literal)
    return _paragraphs((match[2] if match else literal).split("\n"))


def comment_text(comment: str) -> str:
    """Returns a comment without its markers, and without the inline markup of Javadoc and C#."""
    text = "\n".join(_MARKERS.sub("", line) for line in comment.split("\n"))
    text = _MARKUP.sub("", _REFERENCE.sub(r"\1", _INLINE_TAG.sub(r"\1", text)))
    return _paragraphs(text.split("\n"))


def _paragraphs(lines: list[str]) -> str:
    """Returns the lines stripped, with one empty line between paragraphs. A rule of dashes counts as empty."""
    kept = (line.strip() if any(map(str.isalnum, line)) else "" for line in lines)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()
