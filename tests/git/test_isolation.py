"""No setting or variable of the user's changes an answer. The settings are from git's `Documentation/config`."""

import os

import pytest

from tests.gateway import FLOOR, RETRY
from tests.support import Repo, git_version, ids

CONFIG = """
[attr]
tree = {attributes_tree}
[blame]
blankBoundary
date = relative
ignoreRevsFile = missing
markIgnoredLines
showEmail
[color]
ui = always
advice = always
branch = always
diff = always
grep = always
push = always
remote = always
status = always
transport = always
[column]
ui = always
[commit]
gpgSign
cleanup = scissors
[core]
abbrev = 4
attributesFile = {attributes}
bigFileThreshold = 1
commentChar = T
disambiguate = blob
fsmonitor = false-monitor
notesRef = refs/notes/other
pager = false
quotePath = yes
safecrlf = yes
splitIndex = yes
untrackedCache = yes
useReplaceRefs = yes
warnAmbiguousRefs = no
whitespace = tab-in-indent
[diff]
algorithm = patience
colorMoved = zebra
context = 9
dirstat = files
dstPrefix = y/
external = false
ignoreSubmodules = all
indentHeuristic = no
interHunkContext = 9
mnemonicPrefix
noPrefix
orderFile = missing
relative
renameLimit = 1
renames = no
srcPrefix = x/
submodule = log
suppressBlankEmpty
wsErrorHighlight = all
[diff "default"]
binary
[diff "python"]
algorithm = patience
binary
command = false
textconv = false
[feature]
experimental
manyFiles
[format]
pretty = oneline
[grep]
column
extendedRegexp
fallbackToNoIndex
fullName = no
lineNumber
patternType = perl
[i18n]
commitEncoding = ISO-8859-1
logOutputEncoding = UTF-16
[log]
abbrevCommit
date = relative
decorate = full
diffMerges = combined
follow
mailmap
showRoot = no
showSignature
[mailmap]
blob = {mailmap_blob}
file = {mailmap}
[merge]
conflictStyle = diff3
default = binary
directoryRenames = no
renameLimit = 1
renames = no
renormalize
verbosity = 5
[merge "theirs"]
driver = cp %B %A
[notes]
displayRef = refs/notes/*
[remote "origin"]
promisor = no
[status]
showUntrackedFiles = no
[submodule]
recurse
[trace2]
eventTarget = 2
normalTarget = 2
perfTarget = 2
"""
VARIABLES = {
    "GIT_ATTR_SOURCE": "{attributes_tree}",
    "GIT_CONFIG": os.devnull,
    "GIT_CONFIG_PARAMETERS": "'color.grep'='always' 'grep.lineNumber'='true'",
    "GIT_DIFF_OPTS": "--unified=9",
    "GIT_EXTERNAL_DIFF": "false",
    "GIT_GLOB_PATHSPECS": "1",
    "GIT_GRAFT_FILE": "{cut}",
    "GIT_ICASE_PATHSPECS": "1",
    "GIT_MERGE_VERBOSITY": "5",
    "GIT_NAMESPACE": "other",
    "GIT_NOTES_REF": "refs/notes/other",
    "GIT_PAGER_IN_USE": "1",
    "GIT_PRINT_SHA1_ELLIPSIS": "yes",
    "GIT_SHALLOW_FILE": "{cut}",
    "GIT_TRACE": "1",
    "GIT_TRACE_PERFORMANCE": "/dev/stdout",
    "GIT_TRACE_SETUP": "true",
    "LANGUAGE": "de",
}
QUESTIONS = [
    [],
    [FLOOR],
    [RETRY],
    ["src/client.py:Session.close"],
    ["add_jitter"],
    ["why do retries wait for the café"],
    ["--target", "src/"],
    ["decision", "list"],
    ["review", "main"],
    ["review", "--worktree"],
]
CHECK = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n```\n"


@pytest.fixture
def diverged(gateway):
    """On a branch, two files gain an `eval`. Meanwhile main renames one, and removes another `eval` from the other."""
    files = {"src/a.py": Repo.lines("a"), "src/b.cfg": "eval(old)\n" + Repo.lines("b")}
    files |= {".gitattributes": "*.py diff=python\n*.cfg merge=theirs\n"}
    gateway.commit(files | {Repo.JWT: Repo.adr("Accepted", paths=["src/"]) + CHECK}, "Forbid eval in the café")
    gateway.git("notes", "add", "-m", "We wait because the café's gateway bans quick retries.")
    gateway.git("branch", "topic")
    gateway.commit({"src/a.py": None, "src/moved.py": "first = 0\n" + Repo.lines("a"), "src/b.cfg": Repo.lines("b")})
    gateway.git("switch", "--quiet", "topic")
    gateway.commit({name: gateway.read(name) + "eval(new)\n" for name in ("src/a.py", "src/b.cfg")})
    gateway.git("replace", "--graft", "HEAD~2")
    gateway.edit("src/client.py", "        self.socket.flush()\n", "")
    return gateway


def test_no_setting_or_variable_changes_an_answer(diverged, sealed, monkeypatch):
    texts = {
        "attributes": "* -diff merge=binary\n",
        "mailmap": "Somebody Else <ann@example.com>\n",
        "cut": diverged.git("rev-parse", "HEAD~2") + "\n",
    }
    Repo(sealed).write(texts)
    attributes, mailmap, _ = (diverged.git("hash-object", "-w", sealed / name) for name in texts)
    tree = diverged.git("mktree", stdin=f"100644 blob {attributes}\t.gitattributes\n".encode())
    places = {name: sealed / name for name in texts} | {"attributes_tree": tree, "mailmap_blob": mailmap}
    plain = [diverged.why(*question) for question in QUESTIONS]
    diverged.forget()

    with (sealed / ".gitconfig").open("a") as config:
        config.write(CONFIG.format(**places))
    for name, value in VARIABLES.items():
        monkeypatch.setenv(name, value.format(**places))

    for question, answer in zip(QUESTIONS, plain, strict=True):
        assert diverged.why(*question) == answer, question
    assert len(plain[-2]["violations"]) >= 2
    assert plain[-1]["cautions"]


def test_a_replaced_commit_changes_no_review(diverged):
    plain = diverged.why("review", "main")
    diverged.forget()

    for branch in ("main", "topic"):
        diverged.git("replace", "--graft", branch)

    assert diverged.why("review", "main") == plain


@pytest.mark.skipif(git_version() < (2, 38), reason="older gits can't merge without a working tree")
def test_a_merge_driver_is_never_run_and_the_file_is_merged_as_text(diverged):
    diverged.git("config", "merge.theirs.driver", "touch ran")

    violations = diverged.why("review", "main")["violations"]

    assert sorted(each["file"] for each in violations) == ["src/a.py", "src/b.cfg"]
    assert not (diverged.path / "ran").exists()


@pytest.mark.parametrize(
    ("line", "is_on"),
    [("ignoreCase = yes", True), ("ignorecase = On", True), ("ignoreCase", True), ("ignoreCase = 0", False)],
)
def test_git_reads_its_own_booleans(governed, line, is_on):
    governed.write({".git/config": governed.read(".git/config") + f"[core]\n{line}\n"})

    assert ids(governed.why("--target", "SRC/Auth.py")["decisions"]) == ["0001-jwt"] * is_on


def test_a_setting_that_is_off_does_not_count_as_set(proposed, monkeypatch):
    proposed.git("config", "--global", "--unset", "user.email")
    proposed.git("config", "user.useConfigOnly", "no")
    monkeypatch.setenv("EMAIL", "ann@example.org")

    (row,) = proposed.why("decision", "confirm", "1", "--no-edit")["decisions"]

    assert row["acceptance"]["email"] == "ann@example.org"


@pytest.mark.parametrize("name", ["GIT_TRACE", "GIT_TRACE2", "GIT_TRACE_SETUP", "GIT_CONFIG"])
def test_the_workspace_works_under_any_variable(repo, monkeypatch, name):
    monkeypatch.setenv(name, "1")

    assert repo.run("workspace", "list").status == 0
    assert repo.run("workspace", "add", ".").status == 0
    assert str(repo.path) in repo.run("workspace", "list").out


def test_a_trace_to_a_file_is_kept(governed, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))

    governed.why("src/auth.py")

    assert "rev-parse" in (tmp_path / "trace").read_text()


def test_a_bare_clone_has_the_committed_mailmap(repo, tmp_path):
    commit = repo.commit({".mailmap": "Ann Other <ann@example.com>\n"})

    assert repo.clone(tmp_path / "bare", "--bare").why(commit)["commit"]["author"] == "Ann Other"
