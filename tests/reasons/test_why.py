"""The rows of `why`, and when there are none."""

import pytest

from tests.reasons.asking import FLOOR, LINE, WHY, merge, told
from tests.support import Repo, ids

QUESTION = "why do we wait 7 seconds before we retry?"
RECORD = "docs/adr/0001-wait.md"
COMMITS = "https://github.com/acme/net/commit/"


def opened(repo, row):
    """The text behind a row's first evidence id. All of its ids must open."""
    first, *_ = [repo.why(ref["id"])["evidence"]["text"] for ref in row["evidence_refs"]]
    return first


def fields(row):
    return {name: value for name, value in row.items() if name not in ("evidence_refs", "date")}


@pytest.fixture
def hosted(retry):
    retry.git("remote", "add", "origin", "git@github.com:acme/net.git")
    return retry


@pytest.mark.parametrize(
    ("kind", "path", "text", "own"),
    [
        ("doc", "docs/retry.md", "# Retries\n\n{}\n", {"provenance": "doc"}),
        ("changelog", "CHANGES.md", "## 2.4.1\n\n- {}\n", {"provenance": "doc", "version": "2.4.1"}),
        ("comment", "src/wait.py", "import time\n\n# {}\ntime.sleep(7)\n", {"provenance": "comment"}),
        (
            "test",
            "tests/test_wait.py",
            "def test_wait():\n    call()\n    # {}\n    check()\n",
            {"provenance": "comment"},
        ),
    ],
)
def test_a_row_from_a_file_has_its_place(hosted, kind, path, text, own):
    hosted.commit({path: text.format(WHY)})

    (row,) = hosted.why(QUESTION)["why"]

    place = {"where": f"{path}:3", "file": path, "line": 3, "commit": None, "url": None}
    assert fields(row) == {"text": WHY, "kind": kind, **place, **own}
    assert WHY in opened(hosted, row)


@pytest.mark.parametrize("kind", ["commit", "merge"])
def test_a_row_from_a_message_has_its_commit_author_date_and_address(hosted, kind):
    message = f"Tweak (#8)\n\n{WHY}"
    oid = hosted.commit(FLOOR, message) if kind == "commit" else merge(hosted, message, (FLOOR, "Work"))[-1]

    (row,) = hosted.why(LINE)["why"]

    assert fields(row) == {
        "text": WHY,
        "kind": kind,
        "where": oid[:7],
        "commit": oid,
        "file": None,
        "line": None,
        "url": COMMITS + oid,
        "author": "Ann Author",
        "references": [{"id": "#8", "url": "https://github.com/acme/net/issues/8"}],
        "provenance": "commit",
    }
    assert row["date"].startswith(hosted.git("log", "-1", "--format=%as", oid))
    assert WHY in opened(hosted, row)


def test_a_deleted_comment_is_named_as_git_show_takes_it(hosted):
    oid = hosted.commit({"src/retry.py": f"def backoff(delay):\n    # {WHY}\n    return max(delay, 7)\n"})
    hosted.commit(FLOOR, "Drop comments")

    (row,) = hosted.why(LINE)["why"]

    assert (row["kind"], row["commit"], row["file"], row["line"]) == ("comment", oid, "src/retry.py", 2)
    assert WHY in hosted.git("show", row["where"]) and WHY in opened(hosted, row)


@pytest.mark.parametrize("asked", [LINE, QUESTION])
def test_a_note_on_a_commit_is_quoted_as_soon_as_it_is_added(hosted, asked):
    oid = hosted.commit(FLOOR, "Tweak")
    assert told(hosted, asked) == []
    hosted.git("notes", "add", "--message", WHY)

    (row,) = hosted.why(asked)["why"]

    assert (row["text"], row["kind"], row["where"], row["commit"]) == (WHY, "note", oid[:7], oid)
    assert (row["file"], row["line"], row["url"], "author" in row) == (None, None, None, False)
    assert WHY in opened(hosted, row)


@pytest.mark.parametrize(
    ("status", "binds"),
    [("Accepted", True), ("Proposed", False), ("Rejected", False), ("Deprecated", False), ("", False)],
)
def test_a_records_words_bind_only_if_it_is_accepted(hosted, status, binds):
    hosted.commit({RECORD: Repo.adr(status, "Wait before a retry", text=WHY)})

    (row,) = hosted.why(QUESTION)["why"]

    line = hosted.read(RECORD).split("\n").index(WHY) + 1
    assert (row["text"], row["kind"], row["record"], row["binds"]) == (WHY, "record", "0001-wait", binds)
    assert (row["where"], row["file"], row["line"], row["provenance"]) == (f"{RECORD}:{line}", RECORD, line, "adr")
    assert row["state"] and WHY in opened(hosted, row)


@pytest.mark.parametrize("edit", ["a new file", "an edit", "a commit after a confirm"])
def test_words_that_nobody_accepted_never_bind(retry, edit):
    status = "Proposed" if "confirm" in edit else "Accepted"
    if edit != "a new file":
        retry.commit({RECORD: Repo.adr(status, "Wait before a retry", ["src/"], "Clients pause.")})
    if "confirm" in edit:
        retry.why("decision", "confirm", "1")
    retry.write({RECORD: Repo.adr(status, "Wait before a retry", ["src/"], WHY)})
    if "confirm" in edit:
        retry.commit()

    assert [(row["text"], row["binds"]) for row in retry.why(QUESTION)["why"]] == [(WHY, False)]


def test_a_word_in_a_records_context_is_only_a_mention(repo):
    context = "- Our Terraform code has grown.\n- Some teams once tried CloudFormation."
    record = Repo.adr(
        "Accepted", "Split the code by service", text="Each service has a folder, so that plans stay small."
    )
    repo.commit({RECORD: record.replace("A choice was needed.", context)})

    answer = repo.why("why do we use Terraform instead of CloudFormation")

    assert answer["why"] == [] and answer.get("answer_basis") != "decision"
    assert not any(row["answers_question"] for row in answer["decisions"])


def test_a_word_that_is_nowhere_is_named_and_nothing_answers(repo):
    repo.commit({"hash.py": "ROUNDS = 1\n"}, "Add password hashing")
    repo.commit({"hash.py": "ROUNDS = 9\n"}, "Raise the rounds of password hashing\n\nNeeded because GPUs got faster.")

    answer = repo.why("why not argon2 for password hashing")

    assert (answer["why"], answer["unknown_words"]) == ([], ["argon2"])
    assert "argon2" in repo.run("why not argon2 for password hashing").out


def test_a_removal_is_answered_by_the_commit_that_removed_it(repo):
    kept, reason = "class Bag:\n    pass\n", "Plain dicts keep their order now, so the class is no longer needed."
    added = "Add SortedBag\n\nForms need SortedBag because dicts lose the order of their fields."
    repo.commit({"bags.py": f"{kept}\n\nclass SortedBag(Bag):\n    order = []\n"}, added)
    removal = repo.commit({"bags.py": kept}, f"Clean up the containers\n\n{reason}")

    answer = repo.why("why was SortedBag removed")

    assert (answer["why"][0]["text"], answer["why"][0]["commit"]) == (reason, removal)
    assert answer["symbols"][0]["removed"]["commit"] == removal


@pytest.mark.parametrize("reason", ["", "Version 3.0.1 is needed because older ones crash on empty documents."])
def test_a_pin_is_explained_by_the_commit_that_set_its_value_or_by_none(repo, reason):
    module = "module example.com/shop\n\nrequire (\n\tgopkg.in/yaml.v3 v{}\n)\n"
    typos = "Fix typos in the README\n\nThey confused readers, because the examples didn't compile."
    repo.commit({"go.mod": module.format("3.0.0"), "README.md": "A shop.\n"}, typos)
    setter = repo.commit({"go.mod": module.format("3.0.1")}, f"Update yaml\n\n{reason}")

    answer, shown = repo.why("go.mod:4"), repo.run("go.mod:4").out

    assert answer["lines"]["value_set_by"] == setter
    assert [row["text"] for row in answer["why"]][:1] == ([reason] if reason else [])
    assert "Update yaml" in shown.partition("Fix typos")[0]


def test_a_record_explains_a_constants_value(repo):
    reason = "We limit the depth of a taxonomy to 3, because deeper trees need recursive queries that are too slow."
    repo.commit({RECORD: Repo.adr("Accepted", "Limit the depth of taxonomies", text=reason)})
    repo.commit({"models.py": "TAXONOMY_MAX_DEPTH = 3\n"}, "Add the models")

    assert [(row["text"], row["record"]) for row in repo.why("models.py:1")["why"]] == [(reason, "0001-wait")]


def test_why_not_is_answered_by_the_reason_against_and_not_by_the_advantage(repo):
    against = "We rejected closure tables because they need too many rows for a large tree of tags."
    options = (
        "\n## Closure tables\n\n### Pros\n\n"
        "Closure tables make queries for tags fast, because each ancestor has a row.\n"
        f"\n### Cons\n\n{against}\n"
    )
    repo.commit({RECORD: Repo.adr("Accepted", "Store tags with a parent", text="Each tag names its parent.") + options})

    answer = repo.why("why not use closure tables for tags")

    assert answer["why"][0]["text"] == against
    assert (ids(answer["decisions"]), answer["decisions"][0]["excerpt"]) == (["0001-wait"], against)


def test_why_not_leads_with_the_turn_in_a_section_that_starts_with_praise(repo):
    turn = "However they need recursive queries, which aren't supported by our database."
    options = (
        "\n## Rejected alternatives\n\n### Closure tables\n\n"
        "Using closure tables for tags allows for quick traversals, so the depth of the tree matters less.\n"
        f"\n- {turn}\n"
    )
    repo.commit({RECORD: Repo.adr("Accepted", "Store tags with a parent", text="Each tag names its parent.") + options})

    assert told(repo, "why not use closure tables for tags") == [turn]


@pytest.mark.parametrize("question", ["Why did we choose Bun?", "what is ADR 1?", "ADR-0001"])
def test_a_record_answers_whatever_the_words_of_asking_and_by_its_number(repo, question):
    ours = Repo.adr("Accepted", "Use Bun to run the tests", text="We use Bun, because it installs in seconds.")
    other = Repo.adr("Accepted", "Choose names with care", text="Choose short names, as ADR 1 and ADR-0001 do.")
    repo.commit({RECORD: ours, "docs/adr/0002-names.md": other})

    first = repo.why(question)["decisions"][0]

    assert (first["id"], first["answers_question"]) == ("0001-wait", True)


def test_what_a_comment_in_a_doc_hides_is_not_quoted(repo):
    hidden = "<!-- For example:\n\nWe wait 7 seconds before we retry, because the template says so.\n-->"
    repo.commit({"docs/retry.md": f"# Retries\n\n{hidden}\n\n{WHY}\n"})

    assert told(repo, QUESTION) == [WHY]


def test_the_markup_of_a_docstring_is_left_out(repo):
    reason = "We wait 7 seconds before we retry, because {} bans clients, as {} shows."
    marked = reason.format(":class:`~net.Gateway`", ":issue:`812`")
    repo.commit({"a.py": f'def backoff():\n    """\n    .. versionchanged:: 3.1\n        {marked}\n    """\n'})

    assert told(repo, QUESTION) == [reason.format("`net.Gateway`", "#812")]


def test_the_line_that_a_site_wrote_for_a_merge_is_not_its_reason(retry):
    *_, merged = merge(retry, f"Merge pull request #812 from ann/floor\n\n{WHY}", (FLOOR, "Tweak"))

    assert told(retry, merged) == [WHY]


def test_the_reason_for_a_limit_is_not_the_reason_for_its_value(repo):
    repo.commit(
        {"a.py": "x = 1\n"}, "Limit redirects\n\nWe limit redirects because a loop would otherwise hang the client."
    )

    assert repo.why("why are redirects limited?")["why"]
    assert repo.why("why are redirects limited to 30?")["why"] == []


def test_a_symbol_that_was_made_private_first_is_removed_when_that_goes(repo):
    keep = "def keep():\n    return 1\n\n\n"
    repo.commit({"a.py": keep + "class OrderedTable:\n    rows = []\n"}, "Add tables")
    repo.commit({"a.py": keep + "class _OrderedTable:\n    rows = []\n"}, "Deprecate it")
    repo.commit({"a.py": keep}, "Clear out old code")

    (symbol,) = repo.why("why was OrderedTable removed")["symbols"]

    assert (symbol["removed"]["subject"], symbol["introduced"]["subject"]) == ("Clear out old code", "Add tables")


def test_a_wide_commits_reason_for_something_else_does_not_explain_a_setting(repo):
    others = {f"module_{number}.py": "pass\n" for number in range(12)}
    aside = "The lock file was compiled again, because it had gone stale and broke the build."
    repo.commit({**others, "tags.py": "MAX_DEPTH = 3\n"}, f"Add tags\n\n{aside}")

    assert repo.why("tags.py:1")["why"] == []


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("requirements.txt", "lxml==4.9  # {}\nrich==13.1\n"),
        ("limits.h", "#define FLOOR 7 /* {} */\n#define SLOTS 12\n"),
        ("limits.js", '"floor": 7, // {}\n"slots": 12,\n'),
    ],
)
def test_a_comment_at_the_end_of_a_line_explains_that_line_and_not_the_next(repo, path, form):
    repo.commit({path: form.format(WHY)}, "Add the settings")

    assert told(repo, f"{path}:1") == [WHY]
    assert WHY not in " ".join(repo.run(f"{path}:2").out.split())


def test_a_comment_at_the_opening_of_a_block_explains_the_line_in_it(repo):
    repo.commit({"a.py": f"if is_strict:  # {WHY}\n    pause()\n"}, "Add a module")

    assert told(repo, "a.py:2") == [WHY]


def test_an_old_form_of_a_comment_is_not_quoted_after_todays(repo):
    form = "# We wait {0} seconds, because the gateway bans clients that retry sooner.\ndelay = max(delay, {0})\n"
    repo.commit({"a.py": form.format(5)}, "Add a floor")
    repo.commit({"a.py": form.format(7)}, "Raise the floor")

    assert told(repo, "a.py:2") == [form.format(7).split("\n")[0].removeprefix("# ")]


@pytest.mark.parametrize("question", ["why was Node 18 dropped?", "why don't we support Node 18?"])
def test_a_number_that_is_only_a_name_need_not_be_in_the_reason(repo, question):
    reason = "We no longer support it, because it gets no security fixes and breaks the build."
    repo.commit({"a.js": "run()\n"}, f"Drop support for old Node\n\n{reason}")
    repo.commit({"b.js": "run()\n"}, "Test on Node 18")

    assert told(repo, question) == [reason]


def test_the_docs_of_a_bundled_library_do_not_speak_for_the_project(repo):
    repo.commit({"deps/curl/README.md": f"# Retries\n\n{WHY}\n"})
    before = told(repo, QUESTION)
    repo.commit({"deps/README.md": f"# Retries\n\n{WHY}\n"})

    assert (before, told(repo, QUESTION)) == ([], [WHY])


def test_a_question_quotes_todays_comment_and_not_the_one_that_its_commit_left(repo):
    repo.commit({"a.py": f"# {WHY}\ndelay = 7\n"}, "Wait 7 seconds before a retry")
    repo.commit({"a.py": f"import time\n\n# {WHY.replace('clients', 'all clients')}\ndelay = 7\n"})

    assert [row["where"] for row in repo.why(QUESTION)["why"]] == ["a.py:3"]


def test_the_reason_for_an_earlier_bump_does_not_explain_todays_pin(repo):
    aside = "The parser renamed a field, so we adjust to that to ensure that yaml bumps can go on."
    repo.commit({"requirements.txt": "yaml==1.0.7\n"}, "Add the requirements")
    repo.commit({"requirements.txt": "yaml==1.0.8\n"}, f"Bump yaml to 1.0.8\n\n{aside}")
    repo.commit({"requirements.txt": "yaml==1.0.9\n"}, "Bump yaml to 1.0.9")

    assert told(repo, "requirements.txt:1") == []


def test_a_record_among_the_dependencies_is_still_a_record(repo):
    repo.commit({"deps/gateway/adr/0001-wait.md": Repo.adr("Accepted", "Wait before a retry", text=WHY)})

    assert [(row["text"], row["binds"]) for row in repo.why(QUESTION)["why"]] == [(WHY, True)]
