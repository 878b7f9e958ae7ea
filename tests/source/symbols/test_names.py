import pytest

from gitwhy.source.symbols.names import around, could_be_name, looks_like_name, named, nearest_names
from gitwhy.source.symbols.outline import symbols_of

SYMBOLS = symbols_of(
    "A.java",
    b"""class Net {
  class Session {
    Session() {}
    /** Signs in. */
    void login() {
    }
    void close() {}
    void close(int delay) {}
  }
}
""",
)


def starts(symbols):
    return [symbol.start for symbol in symbols]


@pytest.mark.parametrize("typed", ["login", "Session.login", "Session::login", "Session#login", "Net.Session.login()"])
def test_a_name_may_be_typed_as_any_language_writes_it(typed):
    assert starts(named(SYMBOLS, typed)) == [5]


@pytest.mark.parametrize("typed", ["ogin", "Other.login", "", ".*", "("])
def test_part_of_a_word_or_a_pattern_names_nothing(typed):
    assert named(SYMBOLS, typed) == []


def test_overloads_all_match():
    assert starts(named(SYMBOLS, "close")) == [7, 8]


def test_a_class_beats_its_constructor():
    assert starts(named(SYMBOLS, "Session")) == [2]
    assert starts(named(SYMBOLS, "Session.Session")) == [3]


def test_a_definition_beats_its_prototype_and_a_typedef_its_struct():
    symbols = symbols_of("a.c", b"int run(void);\nint run(void) { return 0; }\ntypedef struct pt { int x; } pt;\n")

    assert starts(named(symbols, "run")) == [2]
    assert starts(named(symbols, "pt")) == [3]


def test_a_section_is_found_by_any_word_of_its_heading():
    symbols = symbols_of("main.tf", b'resource "bucket" "logs" {\n  days = 3\n}\nresource "bucket" "site" {\n}\n')

    assert starts(named(symbols, "site")) == [4]


def test_a_line_belongs_to_the_innermost_symbol_and_a_comment_to_the_one_below():
    assert [around(SYMBOLS, line).start for line in (4, 6, 8, 9)] == [5, 5, 8, 2]
    assert around(SYMBOLS, 6, 7).name == "Net.Session"
    assert around(SYMBOLS, 11) is None


def test_a_misspelt_name_has_near_ones():
    assert nearest_names(SYMBOLS, "Session.logn") == ["Net.Session.login"]
    assert nearest_names(SYMBOLS, "zzz") == []


@pytest.mark.parametrize("query", ["strip_auth", "stripAuth", "HTTPAdapter", "Session.login", "a::b", "login()"])
def test_code_looks_like_a_name(query):
    assert looks_like_name(query)


@pytest.mark.parametrize("query", ["login", "Postgres", "JWT", "URLs"])
def test_a_plain_word_could_be_a_name_but_does_not_look_like_one(query):
    assert could_be_name(query)
    assert not looks_like_name(query)


@pytest.mark.parametrize("query", ["why retry_after", "--help", "src/a_b.py", "1.2.3", "", "a_" * 200])
def test_anything_else_is_no_name(query):
    assert not could_be_name(query)
