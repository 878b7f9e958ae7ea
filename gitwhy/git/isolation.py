"""The one rule about the user's git set-up: none of it changes an answer.

Every git command is started with these settings and variables. What is left to the user says where the repository is,
who they are, how a remote is reached, and how working files differ from committed ones (line ends, ignored files).
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping

LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
"""The variables that choose a repository, whatever the current folder is."""

# These are all the settings that reach the commands that we run. Plumbing reads few, so `diff.context` is not here.
PINNED_SETTINGS = (
    "attr.tree=",
    "color.ui=false", "color.diff=false", "color.grep=false",
    "color.advice=false", "color.push=false", "color.remote=false", "color.transport=false",
    "core.abbrev=auto", "core.bigFileThreshold=512m", "core.disambiguate=none", "core.fsmonitor=false",
    "core.quotePath=false", "core.safecrlf=false",
    "core.useReplaceRefs=false",
    "diff.indentHeuristic=true", "diff.suppressBlankEmpty=false",
    "grep.column=false", "grep.lineNumber=false",
    "i18n.commitEncoding=UTF-8", "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
    "mailmap.blob=", f"mailmap.file={os.devnull}",
    "merge.conflictStyle=merge", "merge.default=text", "merge.directoryRenames=conflict", "merge.renameLimit=7000",
    "merge.renames=true", "merge.renormalize=false",
)  # fmt: skip
COMPARING_COMMANDS = ("diff-tree", "grep", "merge-tree")
"""They read only what is committed, but attributes and drivers tell them what is binary and how it is merged."""

_KEPT_VARIABLES = (
    *LOCATIONS, "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_REFERENCE_BACKEND",
    "GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM", "GIT_EXEC_PATH", "GIT_PAGER", "GIT_ATTR_NOSYSTEM",
)  # fmt: skip
_KEPT_PREFIXES = ("GIT_CONFIG_", "GIT_AUTHOR_", "GIT_COMMITTER_", "GIT_TEST_", "GIT_TRACE")
_PINNED_VARIABLES = {
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    # Replacement refs are not cloned, so honouring them would make clones disagree. Some commands of older gits read
    # only this variable, and in others `core.useReplaceRefs` overrides it.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
# Only these variables can turn off the `trace2.*` settings.
_NO_TRACES = {"GIT_TRACE2": "0", "GIT_TRACE2_EVENT": "0", "GIT_TRACE2_PERF": "0"}
# A partial clone fetches a missing object as soon as it is read. Older gits know only the second way to stop that.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
_DRIVER_SETTING = r"(?s)(?P<driver>(?P<section>diff|merge)\..+)\.(?P<key>\w+)"


def isolated_variables(environment: Mapping[str, str], command: str, *, online: bool) -> dict[str, str]:
    """Returns the environment for a git command. One that goes online keeps all that a login might need."""
    kept = {
        name: value
        for name, value in environment.items()
        if (online or _is_needed_offline(name)) and not _traces_to_a_stream(name, value)
    }
    attributes = {"GIT_ATTR_NOSYSTEM": "1"} if command in COMPARING_COMMANDS else {}
    return _NO_TRACES | kept | _PINNED_VARIABLES | attributes | ({} if online else _OFFLINE)


def without_own_attributes(keys: Iterable[str]) -> Iterator[str]:
    """Yields the settings that undo the user's own attributes file, and each driver among the keys of their config."""
    yield f"core.attributesFile={os.devnull}"
    for setting in filter(None, (re.fullmatch(_DRIVER_SETTING, key) for key in keys)):
        if setting["section"] == "merge":
            # This is what git does with a driver that nobody has defined.
            yield f"{setting['driver']}.driver=git merge-file --quiet %A %O %B"
        elif setting["key"] == "binary":
            yield f"{setting['driver']}.binary=auto"
        elif setting["key"] == "algorithm":
            yield f"{setting['driver']}.algorithm=default"


def _is_needed_offline(name: str) -> bool:
    return not name.startswith("GIT_") or name in _KEPT_VARIABLES or name.startswith(_KEPT_PREFIXES)


def _traces_to_a_stream(name: str, value: str) -> bool:
    """A trace that goes to a file may stay. On a pipe it would pass for git's own words."""
    return name.startswith("GIT_TRACE") and (not os.path.isabs(value) or value.startswith("/dev/"))
