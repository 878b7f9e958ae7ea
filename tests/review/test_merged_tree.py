"""`--fail-on violated` fails when the merged tree has a violation that the base doesn't, and where it can't know."""

import random

import pytest

from tests.support import Repo

JWT = Repo.JWT
EVAL = "eval(x)\n"


def record(checks, paths=("src/",)):
    return Repo.adr("Accepted", paths=paths) + f"\n## Checks\n\n```yaml\n{checks}\n```\n"


def gate(repo, base="main", on="violated"):
    """The places of the violations and of the problems. The gate must fail exactly if there are any."""
    answer = repo.why("review", base)
    places = [[f"{row['file']}:{row['line']}" for row in answer[name]] for name in ("violations", "check_problems")]
    assert repo.run("review", base, "--fail-on", on).status == any(places)
    return places


def on_main(repo, act):
    repo.git("switch", "main")
    act()
    repo.git("switch", "topic")


def check_out_test_merge(repo):
    repo.git("switch", "--detach", "main")
    repo.git("merge", "--no-ff", "--no-edit", "topic", check=False)
    return not repo.git("ls-files", "--unmerged")


@pytest.fixture
def topic(checked):
    checked.commit({"lib/b.py": Repo.lines("b"), "lib/bad.py": Repo.lines("bad") + EVAL})
    checked.git("switch", "-c", "topic")
    return checked


def test_the_base_renames_the_folder_while_the_branch_adds_a_violation(topic):
    topic.commit({"src/a.py": Repo.lines("a") + EVAL})
    on_main(topic, lambda: topic.move("src", "app"))

    assert gate(topic) == [["src/a.py:21"], []]


def test_the_base_moves_the_edited_file_into_scope(topic):
    topic.commit({"lib/b.py": Repo.lines("b") + EVAL})
    on_main(topic, lambda: topic.move("lib/b.py", "src/b.py"))

    assert gate(topic) == [["lib/b.py:21"], []]


def test_each_side_removes_one_of_two_required_matches(checked):
    middle = Repo.lines("v")
    checked.commit({"src/views/v.py": f"authorize(1)\n{middle}authorize(2)\n"})
    checked.git("switch", "-c", "topic")
    checked.commit({"src/views/v.py": f"{middle}authorize(2)\n"})
    on_main(checked, lambda: checked.commit({"src/views/v.py": f"authorize(1)\n{middle}"}))

    assert gate(checked) == [["src/views/v.py:1"], []]


@pytest.mark.parametrize("also", [None, "app/a.py"])
def test_one_change_renames_the_folder_and_adds_a_violating_file(topic, also):
    topic.git("mv", "src", "app")
    if also:
        topic.git("mv", also, "app/renamed.py")
    topic.commit({"app/new.py": EVAL, "app/views/new.py": "show()\n"})

    assert gate(topic) == [["app/new.py:1", "app/views/new.py:1"], []]


@pytest.mark.parametrize("in_one_commit", [True, False])
def test_after_the_merge_a_record_binds_new_files_where_most_of_its_folder_went(topic, in_one_commit):
    topic.write({"app/README": "", "attic/README": ""})
    topic.git("mv", "src/a.py", "src/views", "app/")
    if not in_one_commit:
        topic.commit()
    topic.move("src/old.py", "attic/old.py")
    topic.git("switch", "main")
    topic.git("merge", "--no-ff", "--no-edit", "topic")
    topic.git("switch", "-c", "later")
    topic.commit({"app/new.py": EVAL, "attic/new.py": EVAL})

    assert topic.governing("app/new.py") == ["0001-jwt"]
    assert gate(topic) == [["app/new.py:1"], []]


def test_a_folder_merged_into_another_takes_only_its_own_files_along(topic):
    topic.git("mv", "src/a.py", "src/old.py", "src/views", "lib/")
    topic.commit({"lib/new.py": EVAL, "lib/a.py": Repo.lines("a") + EVAL})

    assert gate(topic) == [["lib/a.py:21"], []]


def test_moving_a_violating_file_into_scope_fails(topic):
    topic.move("lib/bad.py", "src/bad.py")

    assert gate(topic) == [["src/bad.py:21"], []]


def test_a_record_renamed_to_code_is_checked(topic):
    topic.commit({"docs/adr/0002-b.md": Repo.adr("Proposed", "Other", text=EVAL)})
    topic.move("docs/adr/0002-b.md", "src/b.py")

    assert gate(topic, "HEAD~") == [["src/b.py:13"], []]


def test_a_check_that_the_change_adds_binds_its_own_new_lines(topic):
    topic.commit(
        {"docs/adr/0002-lib.md": record("- forbid: eval", ["lib/"]), "lib/bad.py": "\n" + topic.read("lib/bad.py")}
    )
    assert gate(topic) == [[], []]

    topic.commit({"lib/new.py": EVAL})
    assert gate(topic) == [["lib/new.py:1"], []]


@pytest.mark.parametrize(
    ("ours", "place"),
    [
        (lambda repo: repo.commit({"src/new.py": "y = 2\n"}), "src/new.py:1"),
        (lambda repo: repo.move("src", "app"), "app/new.py:1"),
    ],
)
def test_a_conflict_in_a_checked_file_is_a_problem(topic, ours, place):
    topic.commit({"src/new.py": "x = 1\n"})
    on_main(topic, lambda: ours(topic))

    assert gate(topic) == [[], [place]]


def test_lines_are_those_of_the_requests_head_on_a_test_merge_too(topic):
    topic.commit({"src/a.py": Repo.lines("a") + EVAL})
    on_main(topic, lambda: topic.commit({"src/a.py": Repo.lines("above", 25) + Repo.lines("a")}))
    on_the_branch = topic.why("review", "main")

    assert check_out_test_merge(topic)

    assert "::error file=src/a.py,line=21," in topic.run("review", "main", "--format", "github").out
    assert topic.why("review", "main") | {"head": ""} == on_the_branch | {"head": ""}


def test_a_checks_own_paths_follow_a_rename(checked):
    checked.commit(
        {JWT: record("- forbid: eval\n  paths: ['!src/views/']\n- require: authorize\n  paths: [src/views/]")}
    )
    checked.move("src", "app")
    checked.why("decision", "confirm", "1")
    checked.commit({"app/views/new.py": EVAL})

    assert gate(checked, "HEAD~") == [["app/views/new.py:1"], []]
    assert len(checked.why("decision", "check", status=1)["violations"]) == 2


@pytest.mark.parametrize(
    "text",
    [
        record("- forbid: eval\n  paths: [scr/]"),
        record("- forbid: eval\n  paths: [src/, 'lib/*.pyy']"),
        record("- forbid: eval\n  paths: ['!src/']"),
        record("- forbid: eval", ["scr/"]),
        "---\nstatus: accepted\npaths: [src/\n---\n" + record("- forbid: eval"),
        record("- forbid: eval") + "\0\0\0",
    ],
)
def test_a_check_that_can_never_fire_is_a_problem(topic, text):
    topic.commit({JWT: text})

    assert [place.partition(":")[0] for place in gate(topic)[1]] == [JWT]
    assert topic.why("decision", "check", "lib", status=1)["check_problems"]


@pytest.mark.parametrize(
    ("check", "name", "code", "lines"),
    [
        (r"forbid: 'except:\n\s*pass'", "b.py", "try:\n    f()\nexcept:  # quietly\n    pass\n", [3]),
        (r"forbid: 'except:\n\s*pass'", "b.py", "try:\n    f()\nexcept:\n    pass  # why-allow: 1 harmless\n", []),
        (r"forbid: 'print\([^)]*secret'", "b.py", "é = 'é'\n\nprint(\n    secret,\n)\n", [3]),
        (r"forbid: 'eval\s*\('", "b.js", "\neval /* hidden */\n(x)\n", [2]),
        (r"forbid: '1\s+$'", "b.py", "x = 1\n\ny = 1  # one\nz = 1 \n", [4]),
        ("forbid: '@ts-ignore'", "b.ts", "let a\n// @ts-ignore\nlet b\n", [2]),
        (r"forbid: 'type:\s*ignore'", "b.py", "x = 1  # type: ignore\n", [1]),
        ("forbid: 'eslint-disable'", "b.js", "/* eslint-disable */\n", [1]),
        ("forbid: TODO", "b.py", "# why-allow: 1 a TODO is fine here\n# TODO\n# TODO\n", [3]),
        ("forbid: kludge\n  comments: true", "b.py", "# A kludge.\n", [1]),
        ("forbid: TODO\n  comments: false", "b.py", "# TODO\n", []),
        ("require: SPDX-License-Identifier", "b.py", "# SPDX-License-Identifier: MIT\n", []),
    ],
)
def test_patterns_across_lines_and_about_comments_fire(repo, check, name, code, lines):
    repo.commit({JWT: record(f"- {check}"), "src/a.py": ""})
    repo.commit({f"src/{name}": code})

    assert gate(repo, "HEAD~") == [[f"src/{name}:{line}" for line in lines], []]


def test_a_requirement_that_only_a_comment_meets_says_how_to_allow_that(topic):
    topic.write({"src/views/new.py": "# TODO: authorize\n"})

    assert "`comments: true`" in topic.why("decision", "check", "src/views", status=1)["violations"][0]["message"]


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ({"src/link.py": "../lib/bad.py"}, [["lib/bad.py:21"], []]),
        ({"src/link.py": "../lib/b.py"}, [[], []]),
        ({"src/more": "../lib"}, [["lib/bad.py:21"], []]),
        ({"src/link.py": "../hop/bad.py", "hop": "lib/"}, [["lib/bad.py:21"], []]),
        ({"src/link.py": "../../outside.py"}, [[], ["src/link.py:1"]]),
        ({"src/link.py": "link.py"}, [[], ["src/link.py:1"]]),
        ({"src/link.py": "built.py"}, [[], ["src/link.py:1"]]),
    ],
)
def test_a_link_in_scope_is_checked_as_what_it_leads_to(topic, links, expected):
    for name, target in links.items():
        (topic.path / name).symlink_to(target)
    topic.commit()

    assert gate(topic) == expected
    found = topic.why("decision", "check", "src", status=1)
    assert [len(found["violations"]) - 1, len(found["check_problems"])] == list(map(len, expected))


def test_editing_the_file_behind_a_link_in_scope_fails(topic):
    (topic.path / "src/link.py").symlink_to("../lib/b.py")
    topic.commit()
    topic.commit({"lib/b.py": EVAL})

    assert gate(topic, "HEAD~") == [["lib/b.py:1"], []]


@pytest.mark.parametrize(
    "content", ["x\n" * 1_100_000, "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"], ids=["large", "LFS"]
)
def test_a_file_that_cannot_be_read_is_a_problem_until_the_check_leaves_it_out(topic, content):
    topic.commit({"src/model.ipynb": content})
    assert gate(topic) == [[], ["src/model.ipynb:1"]]

    topic.commit({JWT: record("- forbid: eval\n  paths: ['!src/model.ipynb']")})
    topic.commit({"src/model.ipynb": content + "\n"})
    assert gate(topic, "HEAD~") == [[], []]


@pytest.mark.parametrize(("scope", "problems"), [("src/", ["src/sub:1"]), ("*.py", ["src/sub:1"]), ("src/*.py", [])])
def test_a_submodule_that_may_hold_checked_files_is_a_problem(repo, scope, problems):
    commit = repo.commit({JWT: record("- forbid: eval", [scope]), "src/a.py": ""})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},src/sub")
    repo.git("commit", "-m", "Add a submodule")

    assert gate(repo, "HEAD~") == [[], problems]


def test_an_executable_file_is_checked_and_a_change_of_mode_adds_no_violation(topic):
    topic.write({"src/new.py": EVAL})
    for name in ("src/new.py", "src/old.py"):
        (topic.path / name).chmod(0o755)
    topic.commit()

    assert gate(topic) == [["src/new.py:1"], []]


def test_a_new_waiver_has_a_gate_of_its_own(topic):
    topic.commit({"src/new.py": "eval(x)  # why-allow: 1 trust me\n"})

    assert gate(topic) == [[], []]
    assert topic.run("review", "main", "--fail-on", "waived").status == 1


def test_a_tag_cannot_pose_as_the_base(topic):
    topic.commit({"src/new.py": EVAL})
    topic.git("tag", "main")

    assert "refs/heads/main" in topic.refused("review", "main", "--fail-on", "violated")


@pytest.mark.parametrize(
    "files", [{JWT: Repo.adr("Accepted")}, {".gitwhy.toml": "# Edited.\n"}, {"src/a.py": EVAL}], ids=list
)
def test_a_blobless_clone_that_lacks_what_the_gate_needs_is_an_error(checked, tmp_path, files):
    checked.git("config", "uploadpack.allowFilter", "true")
    checked.commit({".gitwhy.toml": "# Settings.\n"})
    checked.git("switch", "-c", "topic")
    checked.commit(files | {"src/new.py": EVAL})
    clone = checked.clone(tmp_path / "blobless", "--filter=blob:none")

    assert next(iter(files)) in clone.refused("review", "origin/main", "--fail-on", "violated")

    clone.git("fetch", "--refetch", "--no-filter")
    assert "src/new.py:1" in gate(clone, "origin/main")[0]


def test_a_sparse_checkout_is_checked_whole_or_not_at_all(topic, tmp_path):
    topic.git("config", "uploadpack.allowFilter", "true")
    topic.commit({"src/new.py": EVAL})
    blobless = topic.clone(tmp_path / "blobless", "--filter=blob:none", "--sparse")
    blobless.git("sparse-checkout", "set", "src")
    topic.git("sparse-checkout", "set", "docs")

    assert JWT in blobless.refused("review", "origin/main")
    assert blobless.why("decision", "check", status=1)["check_problems"][0]["file"] == JWT
    assert len(topic.why("decision", "check", status=1)["violations"]) == 2


@pytest.mark.parametrize("option", ["--depth=2", "--filter=blob:none"])
def test_a_clone_that_cannot_see_an_old_rename_out_of_scope_does_not_pass(checked, tmp_path, option):
    checked.git("config", "uploadpack.allowFilter", "true")
    checked.commit({"src/a.py": None, "lib/a.py": Repo.lines("a", 21)})
    checked.commit({"lib/a.py": Repo.lines("a", 22)})
    checked.commit({"lib/a.py": Repo.lines("a", 22) + EVAL})
    clone = checked.clone(tmp_path / "clone", option)
    clone.git("diff", "HEAD~")

    assert gate(checked, "HEAD~") == [["lib/a.py:23"], []]
    assert gate(clone, "HEAD~") == [[], ["lib/a.py:1"]]


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("- `src/`", "", "its whole scope"),
        ("- `src/`", "- `nowhere/`", "its whole scope"),
        ("- `src/`", "- `lib/`", "its whole scope"),
        ("- `src/`", "- `src/`\n- `!src/a.py`", "the check `forbid: eval\\(`, for src/a.py"),
        ("- require: authorize\n  paths: [src/views/]\n", "", "the check `require: authorize`"),
        ("eval\\(", "evil\\(", "the check `forbid: eval\\(`"),
        ("[src/views/]", "[src/a.py]", "the check `require: authorize`, for src/views/v.py"),
        ("## Checks", "## Examples", "the check `forbid: eval\\(`"),
        ("Parse it.", "Use a parser.", None),
        ("- `src/`", "- `src/`\n- `lib/`", None),
    ],
)
def test_taking_away_a_scope_or_a_check_is_a_withdrawal(topic, old, new, lost):
    topic.edit(JWT, old, new)
    topic.commit()

    (change,) = topic.why("review", "main", "--fail-on", "withdrawn", status=bool(lost))["decision_changes"]

    assert change.get("takes_away", [None])[0] == lost
    assert ("This takes away" in topic.run("review", "main", "--format", "markdown").out) is bool(lost)


class Side:
    """Makes random commits, and keeps track of which files the record's scope has taken in.

    Each file's first line is its identity. A file that has been in the governed folder stays governed.
    """

    def __init__(self, repo, chance, name):
        self.repo, self.chance, self.name = repo, chance, name
        self.folder = "src"
        self.governed = set()

    def step(self, number):
        repo, chance, word = self.repo, self.chance, f"{self.name}{number}"
        path = chance.choice([each for each in repo.git("ls-files", "*.py").split() if "anchor" not in each])
        target = f"{chance.choice([self.folder, self.folder, 'lib'])}/{word}.py"
        lines = repo.read(path).splitlines(keepends=True)
        act = chance.choice(["add eval", "drop", "drop", "pad", "move", "new file", "rename the folder"])
        if act in ("add eval", "pad"):
            lines.insert(
                chance.randrange(1, len(lines)), f"eval({word})\n" if act == "add eval" else f"# eval({word})\n"
            )
            repo.commit({path: "".join(lines)})
        elif act == "drop":
            calls = [line for line in lines if "(" in line] or [None]
            dropped = chance.choice(calls)
            repo.commit({path: "".join(line for line in lines if line != dropped)})
        elif act == "move":
            repo.move(path, target)
        elif act == "new file":
            repo.commit({target: random_file(chance, word)})
        else:
            repo.move(self.folder, word)
            self.folder = word
        self.governed |= identities_in(repo, self.folder)


def random_file(chance, word):
    calls = [f"authorize({word}, 1)\n", f"eval({word})\n", f"authorize({word}, 2)\n"]
    kept = (call * (chance.random() < odds) for call, odds in zip(calls, (0.8, 0.3, 0.4), strict=True))
    return f"# {word}\n" + "".join(Repo.lines(f"{word}_{part}", 8) + call for part, call in enumerate(kept))


def identities_in(repo, folder):
    return {file.read_text().partition("\n")[0] for file in (repo.path / folder).glob("*.py")}


def violations_on_disk(repo, governed):
    """The oracle: each `eval` line, and each lack of `authorize`, with the identity of its file."""
    found = set()
    for file in repo.path.glob("*/*.py"):
        identity, *lines = file.read_text().splitlines()
        if identity in governed:
            found |= {(identity, line) for line in lines if line.startswith("eval(")}
            found |= set() if any(line.startswith("authorize(") for line in lines) else {(identity, "unauthorized")}
    return found


@pytest.mark.parametrize("seed", range(25))
def test_the_gate_fails_exactly_when_the_real_merge_has_a_violation_that_the_base_lacks(repo, seed):
    chance = random.Random(seed)
    files = {
        f"{folder}/{word}.py": random_file(chance, word) for folder, word in [("src", "a"), ("src", "b"), ("lib", "c")]
    }
    anchors = {"src/anchor.py": "# anchor\nauthorize()\n", "lib/anchor.py": "# elsewhere\n"}
    repo.commit(files | anchors | {JWT: record("- forbid: 'eval\\('\n- require: 'authorize\\('\n  paths: [src/]")})
    base, change, at_first = Side(repo, chance, "base"), Side(repo, chance, "change"), identities_in(repo, "src")
    repo.git("switch", "-c", "topic")
    for number in range(chance.randint(1, 3)):
        change.step(number)
    repo.git("switch", "main")
    for number in range(chance.randint(0, 3)):
        base.step(number)
    before = violations_on_disk(repo, at_first | base.governed)
    repo.git("switch", "topic")
    on_the_branch = repo.run("review", "main", "--fail-on", "violated")
    assert on_the_branch.status in (0, 1), on_the_branch.err
    if not check_out_test_merge(repo):
        return

    added = violations_on_disk(repo, at_first | base.governed | change.governed) - before

    assert on_the_branch.status == bool(added), on_the_branch.out
    on_the_merge = repo.why("review", "main", "--fail-on", "violated", status=bool(added))
    assert (len(on_the_merge["violations"]), on_the_merge["check_problems"]) == (len(added), [])
