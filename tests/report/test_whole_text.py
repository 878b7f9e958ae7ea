"""Compares each record that the page shows with its source. With `--corpus FOLDER`, real records are compared too."""

import re
import shutil
from collections import Counter
from pathlib import Path

from tests.report.browsers import chromium_only
from tests.support import ROOT

# What a source holds that no reader is meant to see. The patterns owe nothing to the code that renders it.
UNSEEN = {
    ".md": [
        r"(?s)<!--.*?-->",
        r"(?<=\])\(\n?(?:[^()\n]|\([^()\n]*\))*\)",  # a link's target
        r"(?<=\])\[[^\]\n]*\]",
        r"(?m)^ *\[[^\]^]+\]:\s*\S+.*",
        r"\[\^[^\]]+\]|\[[xX]\]",
        r"(?m)^[ >]*(?:[-*] +)?(?:```|~~~).*",
        r"</?[a-z][a-z0-9]*(?:\s[^<>]*)?>|&\w+;",
    ],
    ".rst": [
        r"(?m)^ *\.\. _.*(?:\n +http.*)?",
        r"(?m)^ *\.\. (?:[\w-]+::.*(?:\n +:[\w-]+:.*)*|(?!\[).*(?:\n +.*)*)",
        r":(?:ref|doc):`[^`<]+`",  # It is shown as its target's title.
        r"<[^<>]+>(?=`)|:[\w:]+:(?=`)",
    ],
    ".adoc": [
        r"(?ms)^////.*?^////",
        r"(?m)^(?://.*|:[\w-]+:.*|\[.*\] *|```.*)$",
        r"\b(?:link|xref|image|footnote|https?)::?[^\s\[]*(?=\[)|<<[^,>]*,|\{[\w-]+\}",
    ],
}
SHOWN = """article => ({
    id: article.id,
    text: [article.querySelector("h1"), article.querySelector(".text")].map(part => part.textContent).join(" ")
        + [...article.querySelectorAll(".text img")].map(image => ` ${image.alt}`).join(""),
    blocks: [...article.querySelectorAll(".body pre")].map(block => block.textContent),
    tables: article.querySelectorAll(".body table").length,
    notices: [...article.querySelectorAll(".notice")].map(notice => notice.textContent).join(" "),
})"""
FENCED = re.compile(r"(?ms)^( *)```[^`\n]*\n(.*?)^ *``` *$")
TABLE_RULE = re.compile(r"(?m)^\|.*\n\|(?: *:?-+:? *\|)+ *$")


def pytest_generate_tests(metafunc):
    corpus = metafunc.config.getoption("corpus")
    real = sorted(Path(corpus).resolve().glob("*/files")) if corpus else []
    folders = [ROOT / "docs" / "adr", Path(__file__).parent / "samples", *real]
    metafunc.parametrize("folder", folders, ids=lambda folder: f"{folder.parent.name}/{folder.name}")


def words(text):
    return Counter(re.findall(r"[^\W\d_]{2,}", text.lower()))


def differences(source, extension, shown):
    """Yields what a record's source has and its article lacks."""
    if "This is the source" in shown["notices"]:
        yield "it was not converted"
    seen = source
    for pattern in UNSEEN[extension]:
        seen = re.sub(pattern, " ", seen)
    text = shown["text"].lower()
    yield from (word for word, times in words(seen).items() if text.count(word) < times)
    if extension == ".md":
        uncommented = re.sub(UNSEEN[".md"][0], "", source)
        blocks = "".join(shown["blocks"]).replace("\xa0", " ")
        unindented = (code for indent, code in FENCED.findall(uncommented) if not indent and "<!--" not in source)
        yield from (code for code in unindented if code not in blocks)
        if len(TABLE_RULE.findall(FENCED.sub("", uncommented))) > shown["tables"]:
            yield "a table"


@chromium_only
def test_every_word_code_block_and_table_of_a_record_is_shown(folder, repo, visit):
    home = repo.path if folder.name == "files" else repo.path / "docs" / "adr"
    shutil.copytree(folder, home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for each in (repo.path, *(path for path in repo.path.rglob("*") if path.is_dir())):
        each.chmod(0o755)
    repo.commit()
    rows = repo.rows()

    articles = visit(repo).locator("main > article").evaluate_all(f"articles => articles.map({SHOWN})")

    files = {row["id"]: repo.path / row["file"] for row in rows.values() if row["file"]}
    assert sorted(article["id"] for article in articles) == sorted(files) != []
    lost = {}
    for article in articles:
        file = files[article["id"]]
        source = file.read_text("utf-8-sig").replace("\xa0", " ")
        lost[file.name] = list(differences(source, file.suffix, article))
    assert {name: missing for name, missing in lost.items() if missing} == {}
