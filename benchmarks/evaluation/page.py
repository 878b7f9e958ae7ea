"""Does the page's search find a question's record as often as the command line does? It needs Chromium."""

import shutil

from evaluation.common import Ranks, cloned_cases, git, labelled, repository_of, share, source_commit
from gitwhy import get_why


def report(options):
    if not shutil.which("chromium"):
        print("  skipped: no Chromium")
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        if options.corpus:
            sets = labelled(options.corpus, "questions.jsonl")
            sets = [(repository_of(folder, options.scratch), "HEAD", cases) for folder, cases in sets]
            _compare("the corpus", sets, page, options)
        for folder, clone, cases in cloned_cases(options, "questions", "questions.jsonl"):
            _compare(folder.name, [(clone, source_commit(folder), cases)], page, options)


def _compare(name, sets, page, options):
    in_terminal, in_page = Ranks(3), Ranks(3)
    same = listed = refused = unanswerable = 0
    for clone, commit, cases in sets:
        file = options.scratch / f"{clone.name}.html"
        git(clone, "why", "report", "--at", commit, "-o", file)
        page.goto(file.as_uri())
        for case in cases:
            rows = get_why(case["question"].rstrip("?") + "?", at=commit, cwd=clone, timeout=600)["decisions"]
            expected, (found, is_weak) = [row["file"] for row in rows], _search(page, case["question"])
            listed += bool(expected)
            same += bool(expected) and expected[0] in found[:1]
            if case["answers"]:
                in_terminal.add(expected, case["answers"])
                in_page.add([] if is_weak else found, case["answers"])
            else:
                unanswerable += 1
                refused += is_weak or not found
            if options.misses and expected[:1] != ([] if is_weak else found[:1]):
                print(f"      {case['question']} -> {found[:2]}, and on the command line {expected[:2]}")
    print(f"  {name}\n    the command line: {in_terminal}\n    the page: {in_page}")
    print(
        f"    the same first record {share(same, listed)}; unanswerable and said to be {share(refused, unanswerable)}"
    )


def _search(page, question):
    """Returns the files of the records that the page lists, and whether it says that none is about the question."""
    page.fill(".search", question)
    files = page.evaluate("""() => {
        const {records} = JSON.parse(document.querySelector("script[type='application/json']").textContent);
        const ids = [...document.querySelectorAll(".results h2 a")].map(link => decodeURIComponent(link.hash.slice(1)));
        return ids.map(id => records.find(record => record.id === id).path);
    }""")
    return files, page.get_by_text("No record is about this").count() > 0
