import pytest

from gitwhy import limits
from gitwhy.errors import GitWhyError
from gitwhy.settings import Settings, folder_inside, parse_settings

CLEAN = """[records]
include = ["docs/décisions/**", "rfcs"]
exclude = "old"

[statuses]
"Validé déjà" = "Accepted"

[docs]
wiki = "wiki/"
"""


def test_each_setting_is_read():
    assert parse_settings(CLEAN.encode()) == Settings(
        ("docs/décisions", "rfcs"), ("old",), (("validé déjà", "accepted"),), "wiki"
    )


def test_an_empty_file_gives_the_defaults():
    assert parse_settings(b"") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_as_people_save_it_reads_like_the_clean_one(encoding, line_end):
    assert parse_settings(CLEAN.replace("\n", line_end).encode(encoding)) == parse_settings(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[records", "it can't be read"),
        ("[record]", 'there is no setting "record"'),
        ("[records]\nincludes = []", 'there is no setting "records.includes"'),
        ("records = 1", "records must be a table"),
        ("records.include = [1]", "holds 1, which is not a folder"),
        ("records.include = '../x'", "outside the repository"),
        ("records.exclude = 'a/*.md'", "holds the pattern"),
        ("docs.wiki = ['a', 'b']", "names several folders"),
        ("links = 'x'", "links must be a table"),
        ("links.'A(' = 'https://example.com/{id}'", "which can't be read"),
        ("links.A = 'javascript:alert(1)//https://example.com/{id}'", "no http or https address"),
        ("links.A = 'file:///etc/{id}'", "no http or https address"),
        ("links.A = 'https://{id}.example.com/'", "no http or https address"),
        ("links.A = 'https://example.com/\"><b>{id}'", "no http or https address"),
        ("links.A = 7", "no http or https address"),
        ("links.A = 'https://example.com/{key}'", "must name the ticket"),
        ("".join(f"links.A{n} = 'https://example.com/{{id}}'\n" for n in range(51)), "more than 50"),
        ("statuses.ok = 'fine'", "statuses.\"ok\" is 'fine'"),
        pytest.param("#" * (limits.SETTINGS_BYTES + 1), "larger than the limit", id="large"),
        pytest.param("a." * 20_000 + "a = 1", "a key with more than the limit of 20 parts", id="dots"),
        pytest.param("[" + "\"a\" . 'b' . " * 9000 + "a]", "a key with more than the limit", id="quoted dots"),
        pytest.param("a = " + "1" * 5000, "a number with more than the limit", id="digits"),
        pytest.param("statuses.a = 0x" + "f" * 5000, "a number with more than the limit", id="hexadecimal"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="brackets"),
        pytest.param("statuses.a = " + "{a.a.a.a.a.a.a.a.a.a = " * 150 + "1" + "}" * 150, "statuses", id="tables"),
    ],
)
def test_what_is_wrong_is_named_in_a_short_error(text, problem):
    with pytest.raises(GitWhyError) as raised:
        parse_settings(text.encode())

    assert problem in raised.value.message
    assert raised.value.message.startswith(".gitwhy.toml: ")
    assert len(raised.value.message) < 200


def test_many_dots_that_make_no_key_are_read():
    files = [f"docs/v1.{number}/a.md" for number in range(100)]

    assert parse_settings(f"records.include = {files}".encode()).include == tuple(files)


@pytest.mark.parametrize("written", ["/etc", "~/x", "C:\\x", "a/../../b", ".GIT/hooks", "a\0"])
def test_a_folder_that_leads_out_of_the_repository_is_refused(written):
    assert folder_inside(written) is None


@pytest.mark.parametrize(("written", "folder"), [(".", ""), (" docs\\adr\\ ", "docs/adr"), ("a/../b", "b")])
def test_a_folder_is_made_relative_to_the_root(written, folder):
    assert folder_inside(written) == folder
