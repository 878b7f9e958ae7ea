"""How much input is read. docs/limits.md says what happens past each limit."""

KIB = 1024
MIB = 1024 * KIB

DOCUMENT_BYTES = 2 * MIB
DOCUMENT_LINES = 20_000
DOCUMENT_WORDS = 100_000
DOCUMENT_MARKS = 50_000
MARKDOWN_STEPS = 25_000
STATUS_CHARACTERS = 64 * KIB
HEADINGS = 2000
FRONT_MATTER_CHARACTERS = 128 * KIB
FRONT_MATTER_DEPTH = 20
FRONT_MATTER_ALIASES = 50
FRONT_MATTER_PARTS = 8000
TOML_KEY_PARTS = 20
TOML_DIGITS = 1000
SOURCE_BYTES = 2 * MIB
MESSAGE_BYTES = 256 * KIB
EVENT_BYTES = 256 * KIB
SETTINGS_BYTES = 256 * KIB
PATTERNS_PER_RECORD = 1000
PATTERN_CHARACTERS = 1000
QUESTION_CHARACTERS = 2000
INFERENCE_FILES = 20_000
SAMPLED_FILES = 600
FOLDER_FILES = 300
WALKED_INDEX_BYTES = 4 * MIB


def too_large(limit: int) -> str:
    """The reason given for refusing an input of more than `limit` bytes."""
    size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // KIB} KiB"
    return f"it is larger than the limit of {size}"
