"""A working file is read as git would commit it, and its lines have git's numbers."""

import pytest

from tests.support import Repo

WORDS = {"SHIFT-JIS": "配送ラベル", "ISO-8859-1": "café", "CP1251": "Привет", "UTF-16LE": "héllo"}
ODD_BREAKS = {
    "a lone CR between statements": "a = 1\rb = 2\n",
    "a lone CR that ends a comment": "# first\ra = 1\n",
    "CR CR LF": "a = 1\r\r\n",
    "a form feed": "a = 1\f\n",
    "a line separator": 'a = "\u2028\x85"\n',
}


def origin(answer):
    assert "notes" not in answer["lines"]
    return answer["lines"]["commits"][0]["commit"]


@pytest.mark.parametrize("encoding", WORDS)
def test_a_file_with_a_working_tree_encoding_is_traced_as_git_blames_it(repo, encoding):
    code = f'def label():\n    # {WORDS[encoding]}: because the printer needs it\n    return "{WORDS[encoding]}"\n'
    first = repo.commit({".gitattributes": f"a.py working-tree-encoding={encoding}\n", "a.py": code.encode(encoding)})

    answer = repo.why("a.py:3")
    symbol = repo.why("a.py:label")["symbol"]

    assert origin(answer) == first
    assert answer["lines"]["comments"][0]["text"].startswith(WORDS[encoding])
    assert ([row["commit"] for row in symbol["history"]], symbol.get("notes")) == ([first], None)


def test_only_the_edited_line_of_such_a_file_is_uncommitted_and_nothing_is_stored(repo):
    repo.git("config", "core.safecrlf", "true")
    attributes = "a.py working-tree-encoding=CP1251 text eol=crlf\n"
    first = repo.commit({".gitattributes": attributes, "a.py": 'a = "да"\r\n'.encode("cp1251")})
    repo.write({"a.py": 'other("нет")\na = "да"\r\n'.encode("cp1251")})
    objects = repo.git("count-objects")

    assert origin(repo.why("a.py:2")) == first
    assert repo.why("a.py:1")["lines"]["notes"] == ["This is not committed yet as it stands here."]
    assert repo.git("count-objects") == objects


def test_a_file_that_is_not_in_its_stated_encoding_is_read_as_it_is(repo):
    first = repo.commit({"a.py": "LIMIT = 30\n"})
    repo.write({".gitattributes": "a.py working-tree-encoding=UTF-16 text\n", "a.py": "LIMIT = 30\r\n"})

    assert origin(repo.why("a.py:1")) == first


def test_an_expanded_id_is_no_edit(repo):
    first = repo.commit({".gitattributes": "a.c ident\n", "a.c": 'char *version = "$Id$";\n'})
    repo.write({"a.c": None})
    repo.git("checkout", "a.c")

    assert "$Id: " in repo.read("a.c")
    assert origin(repo.why("a.c:1")) == first


def test_an_edited_record_with_a_working_tree_encoding_is_read_in_it(repo):
    repo.commit({".gitattributes": "*.md working-tree-encoding=KOI8-R\n"})
    repo.write({Repo.JWT: Repo.adr("Proposed", "Да").encode("koi8-r")})

    assert repo.jwt()["title"] == "Да"


@pytest.mark.parametrize("top", ODD_BREAKS.values(), ids=ODD_BREAKS)
def test_symbols_lines_comments_and_checks_have_the_numbers_that_git_gives(checked, top):
    function = "def run(x):\n    # Trusted, because only we write it.\n    return eval(x)\n"
    checked.commit({"src/b.py": top})
    added = checked.commit({"src/b.py": top + function})

    symbol, answer = checked.why("src/b.py:run")["symbol"], checked.why("src/b.py:4")

    assert checked.git("grep", "-h", "-n", "eval", "src/b.py").startswith("4:")
    assert (symbol["start"], symbol["end"], symbol["introduced"]["commit"]) == (2, 4, added)
    assert (origin(answer), answer["lines"]["within"], answer["lines"]["comments"][0]["line"]) == (added, "run", 3)
    assert [row["line"] for row in checked.why("review", "HEAD~1")["violations"]] == [4]
    assert "has 4 lines" in checked.refused("src/b.py:5")


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize(
    ("listing", "is_ignored"),
    [("{}\n", True), ("\ufeff  {} # black\r\n", True), ("# {}\n", False), ("#{}\n", False), ("  ## {}\n", False)],
)
def test_a_commit_that_is_commented_out_in_the_ignored_revisions_counts(repo, listing, is_ignored, committed):
    first = repo.commit({"a.py": "TIMEOUT = 30\n"})
    second = repo.commit({"a.py": "TIMEOUT = 45\n"})
    repo.commit({".git-blame-ignore-revs": second})
    (repo.commit if committed else repo.write)({".git-blame-ignore-revs": listing.format(second)})

    assert origin(repo.why("a.py:1")) == (first if is_ignored else second)


def test_a_file_that_is_saved_with_other_line_ends_is_still_committed(repo):
    first = repo.commit({"a.sh": "cat <<EOF\nready\nEOF\nmake \\\n  all\n"})
    repo.write({"a.sh": "\ufeff" + repo.read("a.sh").replace("\n", "\r\n")})

    assert origin(repo.why("a.sh:1-5")) == first
    assert [row["commit"]["commit"] for row in repo.why("a.sh", "--annotate")["passages"]] == [first]
