"""Makes text from a repository safe to print, so that it can't control a terminal or a CI runner."""

import re

_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Control characters, the marks that reorder text, and the stand-ins for bytes that were not UTF-8.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_COMMAND = re.compile(r"^(?:[^\S\n]|\x1b\[\d+m)*:(?=:)|##(?=\w*\[)", re.M)
# In JSON a line's start is written `\n`. The `::` in `std::error` starts no command.
_LOG_COMMAND_IN_JSON = re.compile(r"#(?=#\w*\[)|:(?=:\w)(?:(?<!\w:)|(?<=\\[nrt]:))")


def inert(text: str) -> str:
    """Removes escape sequences and replaces control characters, except line breaks and tabs."""
    return _ACTIVE.sub("\ufffd", _SEQUENCE.sub("", text.replace("\r\n", "\n")))


def inert_line(text: str) -> str:
    """Like `inert`, and also turns line breaks and tabs into spaces."""
    return inert(text).replace("\n", " ").replace("\t", " ")


def without_log_commands(text: str) -> str:
    """Text in which nothing reads as a command to a CI runner: `::error` at the start of a line, or `##[error]`."""
    return _LOG_COMMAND.sub(r"\g<0> ", text)


def inert_json(text: str) -> str:
    """Escapes what would act on a terminal or a CI runner. The JSON has the same value afterwards."""
    return _LOG_COMMAND_IN_JSON.sub(_escaped, _ACTIVE.sub(_escaped, text))


def _escaped(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
