import pytest

from gitwhy.tracing.symbols.defined import find_defined
from gitwhy.tracing.symbols.history import trace_committed
from gitwhy.tracing.symbols.removed import find_removed

STRIP = 'def strip_auth(url):\n    """Keeps a password from another host."""\n    return url.host != origin.host\n'
KEEP = "def keep():\n    pass\n"


@pytest.fixture
def defined(opened):
    def defined(repo, name):
        with opened(repo) as history:
            found = find_defined(history.repo, history.tip, name)
        return [f"{each.file.path}:{each.symbol.name}" for each in found]

    return defined


@pytest.fixture
def removed(opened):
    def removed(repo, name):
        with opened(repo) as history:
            return find_removed(history, name)

    return removed


def test_the_projects_own_code_comes_before_tests_and_vendored_code(repo, defined):
    method = "class Session:\n    def strip_auth(self):\n        pass\n"
    repo.commit(
        {"vendor/a.py": STRIP, "tests/test_a.py": STRIP, "a.py": method, "z.py": STRIP, "use.py": "strip_auth()"}
    )

    assert defined(repo, "strip_auth") == ["z.py:strip_auth", "a.py:Session.strip_auth", "tests/test_a.py:strip_auth"]
    assert defined(repo, "Session#strip_auth") == ["a.py:Session.strip_auth"]
    assert defined(repo, "strip") == defined(repo, "--help") == defined(repo, "two words") == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.c", "static int\nlogin(int user,\n      int host)\n{\n}\n"),
        ("a.c", "typedef struct {\n  int a;\n} login;\n"),
        ("a.c", "#define login 3\n"),
        ("a.cpp", "void Session::login() const {}\n"),
        ("a.cs", "class A {\n  int login => 1;\n}\n"),
        ("a.go", "package a\nfunc (s *Session) login() {}\n"),
        ("a.go", "package a\nconst (\n\tlogin = 1\n)\n"),
        ("a.java", "interface A {\n  List<User> login(int user);\n}\n"),
        ("a.js", "Session.prototype.login = function () {};\n"),
        ("a.kt", "fun <T> List<T>.login() = 1\n"),
        ("a.php", "<?php\nfunction login() {}\n"),
        ("a.rb", "class A\n  def self.login\n  end\nend\n"),
        ("a.rs", "pub fn login<T>(user: T) {}\n"),
        ("a.ts", "class A {\n  async login(user: string): Promise<void> {\n  }\n}\n"),
    ],
)
def test_a_definition_is_found_however_its_language_writes_it(repo, defined, path, source):
    repo.commit({path: source})

    assert [each.split(":")[0] for each in defined(repo, "login")] == [path]


def test_a_prototype_yields_to_its_definition(repo, defined):
    repo.commit({"a.h": "int login(void);\n", "z.c": "int login(void) { return 0; }\n"})

    assert defined(repo, "login") == ["z.c:login"]


def test_the_users_grep_settings_change_nothing(repo, defined):
    repo.commit({"a.py": STRIP})
    for setting in ("grep.lineNumber", "grep.column", "grep.extendedRegexp"):
        repo.git("config", setting, "true")
    repo.git("config", "color.grep", "always")

    assert defined(repo, "strip_auth") == ["a.py:strip_auth"]


@pytest.mark.parametrize("first_message", ["Add strip_auth", "Add"])
def test_a_deleted_symbol_has_its_removal_and_its_history(repo, removed, opened, first_message):
    origin = repo.commit({"a.py": KEEP + STRIP, "use.py": "strip_auth(url)\n"}, first_message)
    repo.commit({"a.py": KEEP, "b.py": STRIP + KEEP * 9}, "Move")
    repo.move("b.py", "lib/b.py")
    removal = repo.commit({"lib/b.py": KEEP * 9}, "Leave it to the client")
    repo.commit({"use.py": ""}, "Drop the last call")

    found = removed(repo, "strip_auth")

    assert (found.commit.oid, found.file.path, found.symbol.start, found.symbol.end) == (removal, "lib/b.py", 1, 3)
    assert found.symbol.doc == "Keeps a password from another host."
    with opened(repo) as history:
        traced = trace_committed(history, found.file, found.symbol)
    assert traced.introduced.commit.oid == origin


def test_a_name_that_was_only_ever_used_was_never_removed(repo, removed):
    repo.commit({"a.py": "strip_auth(url)\n"})
    repo.commit({"a.py": KEEP})

    assert removed(repo, "strip_auth") is None


def test_a_search_that_runs_out_of_time_goes_on_when_asked_again(repo, removed, in_haste):
    repo.commit({"a.py": STRIP})
    removal = repo.commit({"a.py": None})

    assert in_haste(lambda: removed(repo, "strip_auth")).commit.oid == removal


def test_a_partial_clone_is_searched_as_far_as_it_goes(repo, removed, defined, tmp_path):
    repo.commit({"a.py": STRIP})
    repo.commit({"a.py": KEEP}, "Remove strip_auth")
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")

    assert defined(clone, "keep") == ["a.py:keep"]
    assert removed(clone, "strip_auth") is None
