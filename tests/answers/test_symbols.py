"""A symbol is asked about by its file and name, by a line in it, or by its name alone."""

import pytest

import gitwhy
from gitwhy import limits
from tests.gateway import BAN, FLOOR, ORIGIN, RETRY
from tests.support import subjects

OVERLOADS = """\
class Mailer {
    void send(String text) { queue.add(text); }
%s}
"""


def test_a_symbol_has_its_place_its_doc_and_its_origin_from_before_a_move(gateway):
    answer = gateway.why(f"{RETRY}:backoff")

    symbol = answer["symbol"]
    assert [symbol[key] for key in ("name", "kind", "file", "start", "end")] == ["backoff", "function", RETRY, 1, 4]
    assert symbol["doc"] == "Returns how long to wait before the next attempt."
    assert symbol["introduced"]["subject"] == "Add the client"
    assert answer["answer_basis"] == "rationale"
    assert "lines" not in answer


def test_the_history_has_the_commits_that_explain_and_with_full_all(gateway):
    few, whole = (gateway.why(f"{RETRY}:backoff", *options)["symbol"] for options in ([], ["--full"]))

    assert [(row["subject"], row["changes"]) for row in whole["history"]] == [
        ("Apply the house style", ["format"]),
        ("Give retrying a module", ["moved"]),
        (ORIGIN, ["body"]),
        ("Add the client", ["introduced"]),
    ]
    assert few["history_total"] == whole["history_total"] == 4
    assert "Apply the house style" not in subjects(few["history"])
    assert next(row for row in few["history"] if row["subject"] == ORIGIN)["reason"] == BAN


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("def backoff", "def pause", "renamed"),
        ("base_seconds):", "base_seconds=1):", "signature"),
        ("how", "so", "doc"),
    ],
)
def test_a_commit_says_what_it_changed_of_a_symbol(gateway, old, new, change):
    gateway.edit(RETRY, old, new)
    gateway.commit()

    symbol = gateway.why(FLOOR, "--symbol", "--full")["symbol"]

    assert symbol["history"][0]["changes"] == [change]
    assert symbol["introduced"]["subject"] == "Add the client"


def test_every_way_to_name_a_method_gives_one_answer(gateway):
    forms = [[":Session.login"], [":login"], ["::login"], ["::Session::login"], [":3", "--symbol"]]

    first, *others = (gateway.why(f"src/client.py{place}", *options)["symbol"] for place, *options in forms)

    assert first["name"] == "Session.login"
    assert others == [first] * len(others)


def test_naming_the_file_as_a_target_too_keeps_the_symbol_or_the_lines(gateway):
    assert gateway.why(f"{RETRY}:backoff", "--target", RETRY)["symbol"]["name"] == "backoff"
    assert gateway.why(RETRY, "--target", FLOOR)["lines"]["start"] == 4


def test_an_ambiguous_name_is_an_error_that_lists_the_symbols_with_their_lines(gateway):
    error = gateway.refused("src/client.py:close")

    assert "Session.close (line 7)" in error
    assert "Pool.close (line 14)" in error


def test_an_unknown_name_suggests_the_nearest_or_else_a_search(gateway):
    assert "did you mean backoff?" in gateway.refused(f"{RETRY}:bakoff")
    assert "git why zeppelin" in gateway.refused(f"{RETRY}:zeppelin")


def test_a_line_picks_one_of_two_overloads(repo):
    repo.commit({"Mailer.java": OVERLOADS % ""}, "Send mail")
    repo.commit({"Mailer.java": OVERLOADS % "    void send(File file, int n) { upload(file, n); }\n"}, "Send files")

    origins = [repo.why(f"Mailer.java:{line}", "--symbol")["symbol"]["introduced"] for line in (2, 3)]

    assert "--symbol" in repo.refused("Mailer.java:send")
    assert subjects(origins) == ["Send mail", "Send files"]


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("src/client.py:12 --symbol", "is in no function"),
        ("src/client.py:99 --symbol", "no line 99"),
        ("src/client.py --symbol", "needs a line"),
        ("--symbol", "needs a file and a line"),
        ("src --symbol", "not an existing file"),
        ("src/gone.py:login", "not an existing file"),
    ],
)
def test_a_place_with_no_symbol_is_an_error_that_says_so(gateway, question, complaint):
    assert complaint in gateway.refused(*question.split())


def test_a_colon_in_a_files_name_is_part_of_the_name(repo):
    repo.commit({"a.py": "def b():\n    pass\n", "a.py:b": "text\n", "x:y.py": "def run():\n    pass\n"})

    whole, inside = repo.why("a.py:b"), repo.why("x:y.py:run")

    assert (whole["path"], "symbol" in whole) == ("a.py:b", False)
    assert (inside["path"], inside["symbol"]["name"]) == ("x:y.py", "run")
    assert repo.why("x:y.py::run")["symbol"] == inside["symbol"]


def test_a_binary_or_huge_file_has_no_symbols(repo):
    repo.commit({"blob.py": b"\0\1\2\n", "table.py": "x = 1\n" * (limits.SOURCE_BYTES // 6 + 1)})

    assert "blob.py" in repo.refused("blob.py:x")
    assert "2 MiB" in repo.refused("table.py:x")


def test_a_syntax_error_elsewhere_in_the_file_hides_no_symbol(gateway):
    gateway.commit({RETRY: gateway.read(RETRY) + "\n\ndef half_written(:\n"})

    assert gateway.why(f"{RETRY}:backoff")["symbol"]["introduced"]["subject"] == "Add the client"


def test_a_file_with_no_grammar_is_divided_by_its_headings(repo):
    repo.commit({"Makefile": "build:\n\tcc main.c\n"}, "Build it")
    repo.commit({"Makefile": "build:\n\tcc main.c\n\ninstall:\n\tcp a.out /opt/bin\n"}, "Install it")

    assert repo.why("Makefile:install")["symbol"]["introduced"]["subject"] == "Install it"


def test_an_uncommitted_symbol_has_no_origin_and_an_edited_one_keeps_its_own(gateway):
    gateway.edit(RETRY, "2**attempt", "3**attempt")
    gateway.write({RETRY: "def give_up(error):\n    raise error\n\n\n" + gateway.read(RETRY)})

    new, edited = (gateway.why(f"{RETRY}:{name}")["symbol"] for name in ("give_up", "backoff"))

    assert (new["introduced"], new["history"]) == (None, [])
    assert (edited["start"], edited["introduced"]["subject"]) == (5, "Add the client")
    assert all("committed" in each["notes"][0] for each in (new, edited))


def test_a_symbol_keeps_its_origin_through_an_uncommitted_move(gateway):
    gateway.git("mv", RETRY, "src/waiting.py")

    assert gateway.why("src/waiting.py:backoff")["symbol"]["introduced"]["subject"] == "Add the client"


def test_at_a_revision_a_symbol_is_where_it_was_then(gateway):
    symbol = gateway.why("src/client.py:backoff", "--at", "floor")["symbol"]
    (found,) = gateway.why("add_jitter", "--at", "floor")["symbols"]

    assert subjects(symbol["history"]) == [ORIGIN, "Add the client"]
    assert "removed" not in found


def test_a_shallow_boundary_introduces_no_symbol(gateway, tmp_path):
    shallow = gateway.clone(tmp_path / "shallow", "--depth=2")

    for row in (shallow.why(f"{RETRY}:backoff")["symbol"], shallow.why("backoff")["symbols"][0]):
        assert row["introduced"] is None
        assert "git fetch --unshallow" in row["notes"][0]


@pytest.mark.parametrize("question", ["backoff", "backoff()", "why is `backoff` so slow?"])
def test_a_name_is_still_a_search_and_finds_its_symbol(gateway, question):
    answer = gateway.why(question)

    (row,) = answer["symbols"]
    assert (answer["mode"], row["file"], row["introduced"]["subject"]) == ("search", RETRY, "Add the client")


def test_a_search_has_at_most_three_symbols_and_none_for_an_unknown_name(repo):
    repo.commit({f"{name}.py": f"def start():\n    return {name}\n" for name in "abcde"})

    assert len(repo.why("start")["symbols"]) == 3
    assert "symbols" not in repo.why("never_defined")


def test_a_deleted_symbol_is_found_with_why_it_went(gateway):
    (row,) = gateway.why("add_jitter")["symbols"]

    assert (row["file"], row["doc"]) == ("src/client.py", "Spreads the clients out.")
    assert subjects([row["introduced"], row["removed"]]) == ["Add the client", "Drop add_jitter"]
    assert "the gateway now queues" in row["removed"]["reason"]


def test_in_a_long_history_a_plain_word_is_a_deleted_symbol_only_on_request(gateway, monkeypatch):
    monkeypatch.setattr("gitwhy.answers.sections.symbols._SHORT_HISTORY", 2)
    gateway.commit({RETRY: None}, "Stop retrying")

    assert "symbols" not in gateway.why("backoff")
    for question in (["backoff", "--symbol"], ["backoff", "--full"], ["add_jitter"]):
        assert "removed" in gateway.why(*question)["symbols"][0]


def test_python_takes_a_symbol_as_a_flag_or_a_name(gateway):
    expected = gateway.why(f"{RETRY}:backoff")

    assert gitwhy.get_why(FLOOR, symbol=True, cwd=gateway.path) == expected
    assert gitwhy.get_why(RETRY, symbol="backoff", cwd=gateway.path) == expected
    assert gitwhy.get_why(targets=[RETRY], symbol="backoff", cwd=gateway.path) == expected
    assert gitwhy.get_why(symbol="backoff", cwd=gateway.path)["symbols"][0]["file"] == RETRY
    with pytest.raises(gitwhy.GitWhyError, match="has no symbol"):
        gitwhy.get_why(RETRY, symbol="zeppelin", cwd=gateway.path)
