import random

import pytest

from gitwhy.errors import UnreadableError
from gitwhy.limits import SOURCE_BYTES
from gitwhy.source.symbols.outline import symbols_of

# Each file, and its symbols as name, kind and lines. The one called `login` always has the doc "Signs in."
FILES = {
    "a.py": (
        'LIMIT = 3\nclass Session:\n    @traced\n    async def login(self, user):\n        """Signs in."""\n'
        "        tries = 0\n        def retry(): pass\ntype Token = str\n",
        "LIMIT constant 1-1, Session class 2-7, Session.login method 3-7, Session.login.retry function 7-7, "
        "Token type 8-8",
    ),
    "a.js": (
        "export const LIMIT = 3;\nclass Session {\n  /** Signs in. */\n  login(user) {\n    const tries = 0;\n  }\n}\n"
        "const logout = () => {};\nPool.prototype.drain = function drain() {};\n"
        "run(() => { const local = 1; });\nexports.open = function () {};\n",
        "LIMIT constant 1-1, Session class 2-7, Session.login method 4-6, logout function 8-8, "
        "Pool.drain method 9-9, open function 11-11",
    ),
    "a.ts": (
        "export class Session {\n  // Signs in.\n  @traced\n  login(user: string): void {}\n  close = () => {};\n}\n"
        "interface Store { get(): void }\ntype Token = string;\nenum Role { Admin }\n",
        "Session class 1-6, Session.login method 3-4, Session.close method 5-5, Store type 7-7, "
        "Store.get method 7-7, Token type 8-8, Role type 9-9",
    ),
    "a.tsx": ("/** Signs in. */\nexport const login = (p: Props) => <b>{p.user}</b>;\n", "login function 2-2"),
    "A.java": (
        "class Session {\n  static final int LIMIT = 3;\n  int tries;\n  Session() {}\n"
        "  /**\n   * <p>Signs {@code in}.\n   */\n  @Override\n  void login(String user) {}\n"
        "  enum Role { ADMIN }\n}\n",
        "Session class 1-11, Session.LIMIT constant 2-2, Session.Session method 4-4, Session.login method 8-9, "
        "Session.Role type 10-10, Session.Role.ADMIN constant 10-10",
    ),
    "a.go": (
        "package a\nconst (\n\tLimit = 3\n\tFloor = 1\n)\ntype Session[T any] struct{}\n// Signs in.\n"
        "func (s *Session[T]) login(user string) {\n\tvar tries = 0\n}\nfunc Open() {}\n",
        "Limit constant 3-3, Floor constant 4-4, Session type 6-6, Session.login method 8-10, Open function 11-11",
    ),
    "a.rs": (
        "const LIMIT: u8 = 3;\nstruct Session<T>(T);\nimpl<T> Auth for Session<T> {\n    /// Signs in.\n"
        "    #[inline]\n    fn login(&self) {}\n}\nmod net {\n    fn open() {}\n}\n",
        "LIMIT constant 1-1, Session type 2-2, Session.login method 5-6, net module 8-10, net.open function 9-9",
    ),
    "a.c": (
        "#define LIMIT 3\nstruct session { int id; };\nint close(void);\nint (*handler)(void);\n/* Signs in. */\n"
        "static char *login(int user)\n{\n\tint tries = 0;\n}\ntypedef enum { ADMIN } role;\n",
        "LIMIT constant 1-1, session type 2-2, close function 3-3, login function 6-9, role type 10-10, "
        "ADMIN constant 10-10",
    ),
    "a.cpp": (
        "namespace net {\nclass Pool {\n  ~Pool() {}\n  bool operator<(int other) { return true; }\n};\n"
        "// Signs in.\ntemplate <class T>\nint& Session<T>::login(T user) {}\n}\n",
        "net module 1-9, net.Pool class 2-5, net.Pool.~Pool method 3-3, net.Pool.operator< method 4-4, "
        "net.Session.login method 7-8",
    ),
    "A.cs": (
        "namespace Net;\nclass Session {\n  const int Limit = 3;\n  int Tries { get; set; }\n"
        "  /// <summary>Signs in.</summary>\n  [Traced]\n  void login(string user) {}\n}\n",
        "Session class 2-8, Session.Limit constant 3-3, Session.Tries method 4-4, Session.login method 6-7",
    ),
    "a.rb": (
        "module Net\n  class Session\n    # Signs in.\n    def login(user)\n      user\n    end\n"
        "    def self.open?; end\n    LIMIT = 3\n  end\nend\n",
        "Net module 1-10, Net.Session class 2-9, Net.Session.login method 4-6, Net.Session.open? method 7-7, "
        "Net.Session.LIMIT constant 8-8",
    ),
    "a.php": (
        "<?php\nclass Session {\n  const LIMIT = 3;\n  /** Signs in. */\n  #[Traced]\n"
        "  public function login($user) {}\n}\nfunction open() {}\n",
        "Session class 2-7, Session.LIMIT constant 3-3, Session.login method 5-6, open function 8-8",
    ),
    "a.kt": (
        "const val LIMIT = 3\nclass Session {\n  /** Signs in. */\n  @Traced\n  fun login(user: String) {\n"
        "    val tries = 0\n  }\n}\ninterface Store\ntypealias Token = String\n",
        "LIMIT constant 1-1, Session class 2-8, Session.login method 4-7, Store type 9-9, Token type 10-10",
    ),
    "a.sh": (
        "#!/bin/sh\nLIMIT=3\n\n# Signs in.\nfunction login() {\n  true\n}\n\nif true; then\n  login\nfi\n",
        "LIMIT section 2-2, login section 5-7, if section 9-11",
    ),
    "a.toml": ("[tool.ruff]\n# Signs in.\nlogin = [\n  1,\n]\n", "tool.ruff section 1-1, login section 3-5"),
}


def listed(path, content):
    return ", ".join(f"{each.name} {each.kind} {each.start}-{each.end}" for each in symbols_of(path, content))


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_language_has_its_symbols_and_their_docs(path, line_end):
    source, expected = FILES[path]
    content = source.replace("\n", line_end).encode()

    assert listed(path, content) == expected
    assert [each.doc for each in symbols_of(path, content) if each.name.endswith("login")] == ["Signs in."]


@pytest.mark.parametrize("path", FILES)
def test_damaged_code_gives_symbols_within_the_file(path):
    chance = random.Random(path)
    source = FILES[path][0]
    for _ in range(40):
        cut = chance.randrange(len(source))
        damaged = source[:cut] + chance.choice(["", "{", '"', "(", "é"]) + source[cut + chance.randrange(12) :]
        for symbol in symbols_of(path, damaged.encode()):
            assert symbol.name
            assert 1 <= symbol.top <= symbol.start <= symbol.end <= damaged.count("\n") + 1


def test_a_syntax_error_spares_the_other_symbols():
    found = listed("a.py", b"def before():\n    pass\n\nx = = ]\n\ndef after():\n    pass\n")

    assert "before function 1-2" in found
    assert "after function 6-7" in found


def test_a_signature_is_one_line_without_annotations():
    (symbol,) = symbols_of("a.py", b"@cache\ndef login(\n    user: str,\n) -> bool:\n    # Why not.\n    return True\n")

    assert symbol.signature == "def login(user: str) -> bool"


def test_a_comment_apart_or_after_code_is_no_doc():
    content = b"# Licence\n\ndef one(): pass\nLIMIT = 3  # seconds\ndef two(): pass\n"

    assert [each.doc for each in symbols_of("a.py", content)] == ["", "", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_in_its_own_encoding(encoding):
    (symbol,) = symbols_of("a.py", 'def größe():\n    """Die Größe."""\n'.encode(encoding))

    assert (symbol.name, symbol.doc) == ("größe", "Die Größe.")


@pytest.mark.parametrize("content", [bytes(range(256)) * 4, b"x" * (SOURCE_BYTES + 1)], ids=["binary", "huge"])
def test_a_binary_or_huge_file_is_refused(content):
    with pytest.raises(UnreadableError):
        symbols_of("a.py", content)
