import random

import pytest

from tests.support import Repo

COST = """def cost(price, count):
    total = price * count
    total += shipping(weight, country)
    total -= discount(coupon, customer)
    total = round(total, digits)
    return max(total, 'free')
"""
LOG = "def log(entry):\n    journal.append(entry, level, clock, host)\n"


def story(history):
    return [" ".join((f"{step.commit.subject}:", *step.changes)) for step in history.steps]


def change(repo, old, new, message, path="shop.py"):
    repo.edit(path, old, new)
    return repo.commit(message=message)


@pytest.fixture
def shop(repo):
    repo.commit({"shop.py": LOG, "other.py": Repo.lines("other")}, "Start")
    repo.commit({"shop.py": f"{LOG}\n\n{COST}"}, "Add")
    return repo


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("def cost", "# In cents.\ndef cost", "doc"),
        ("count):\n", 'count):\n    """In cents."""\n', "doc"),
        ("* count", "* count  # Net.", "doc"),
        ("def cost", "@cache\ndef cost", "signature"),
        ("count):", "count: int):", "signature"),
        ("(total, 'free')", '(\n        total,\n        "free",\n    )', "format"),
        ("'free')\n", "'free')\n    unreachable()\n", "body"),
        ("count):\n    total = price", "count=1):\n    total = 2 * price", "body signature"),
    ],
)
def test_each_kind_of_change_is_told_apart(shop, trace, old, new, changes):
    change(shop, old, new, "Edit")
    change(shop, new, old, "Undo")

    assert story(trace(shop, "shop.py", "cost")) == [f"Undo: {changes}", f"Edit: {changes}", "Add: introduced"]


def test_indenting_a_python_statement_changes_the_body(repo, trace):
    repo.commit({"shop.py": "def run():\n    if ready:\n        start()\n    stop()\n"}, "Add")
    change(repo, "    stop", "        stop", "Indent")

    assert story(trace(repo, "shop.py", "run")) == ["Indent: body", "Add: introduced"]


def test_line_ends_change_nothing(shop, trace):
    change(shop, "\n", "\r\n", "Convert")

    assert story(trace(shop, "shop.py", "cost")) == ["Add: introduced"]


def test_a_step_has_the_lines_that_the_symbol_had_then(repo, trace):
    repo.commit({"shop.py": "class Shop:\n    LIMIT = 1\n    def cost(self):\n        return 1\n"}, "Add")
    change(repo, "class Shop", "import os\nclass Store", "Rename the class")

    (step,) = trace(repo, "shop.py", "cost").steps

    assert (step.start, step.end) == (3, 4)


def test_overloads_have_histories_of_their_own(repo, trace):
    repo.commit({"A.java": "class A {\n  int size() { return 0; }\n}\n"}, "First")
    change(repo, "A {\n", "A {\n  int size(int depth) { return 0; }\n", "Second", "A.java")

    assert [story(trace(repo, "A.java", "size", index)) for index in (0, 1)] == [
        ["Second: introduced"],
        ["First: introduced"],
    ]


def test_a_file_may_move_away_and_back(shop, trace):
    shop.move("shop.py", "lib/shop.py")
    change(shop, "digits", "places", "Edit", "lib/shop.py")
    shop.move("lib/shop.py", "shop.py")

    assert story(trace(shop, "shop.py", "cost")) == [
        "Move lib/shop.py: moved",
        "Edit: body",
        "Move shop.py: moved",
        "Add: introduced",
    ]


@pytest.mark.parametrize("copy_first", [True, False])
def test_a_move_may_take_two_commits(shop, trace, copy_first):
    halves = [({"billing.py": COST}, "Put"), ({"shop.py": LOG}, "Take")]
    for files, message in halves if copy_first else reversed(halves):
        shop.commit(files, message)

    assert story(trace(shop, "billing.py", "cost")) == ["Put: moved", "Add: introduced"]


def test_a_copy_whose_original_stays_is_new(shop, trace):
    shop.commit({"billing.py": COST}, "Copy")
    change(shop, "digits", "places", "Edit the original")

    assert story(trace(shop, "billing.py", "cost")) == ["Copy: introduced"]


def test_a_symbol_that_a_revert_brings_back_keeps_its_origin(shop, trace):
    removal = shop.commit({"shop.py": LOG}, "Remove")
    for number in range(5):
        shop.commit({"other.py": Repo.lines("other", number), "shop.py": f"LIMIT = {number}\n{LOG}"}, "Elsewhere")
    shop.commit({"shop.py": f"LIMIT = 4\n{LOG}\n\n{COST}"}, f'Revert "Remove"\n\nThis reverts commit {removal}.')

    assert trace(shop, "shop.py", "cost").introduced.commit.subject == "Add"


def test_an_earlier_symbol_of_the_same_name_is_another_story(shop, trace):
    shop.commit({"shop.py": LOG}, "Remove")
    shop.commit({"shop.py": f"{LOG}\n\ndef cost(item):\n    return table[item]\n"}, "Add another")

    assert story(trace(shop, "shop.py", "cost")) == ["Add another: introduced"]


def test_changes_on_both_sides_of_a_merge_count(shop, trace):
    shop.git("switch", "--create", "side")
    change(shop, "'free'", "0", "Side")
    shop.git("switch", "main")
    change(shop, "def cost", "def charge", "Rename")
    shop.move("shop.py", "store.py")
    shop.git("switch", "side")
    change(shop, "digits", "places", "Side again")
    shop.git("switch", "main")
    shop.git("merge", "side")

    assert story(trace(shop, "store.py", "charge")) == [
        "Side again: body",
        "Move shop.py: moved",
        "Rename: renamed",
        "Side: body",
        "Add: introduced",
    ]


def test_a_change_that_a_merge_threw_away_is_left_out(shop, trace):
    shop.git("switch", "--create", "side")
    change(shop, "digits", "places", "Dropped")
    shop.git("switch", "main")
    change(shop, "'free'", "0", "Kept")
    shop.git("merge", "--strategy=ours", "side")

    assert story(trace(shop, "shop.py", "cost")) == ["Kept: body", "Add: introduced"]


def merge_with(repo, files):
    repo.git("switch", "--create", "side")
    repo.commit({"side.txt": "side"})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "side")
    repo.commit(files, "Merge")


def test_a_move_made_in_a_merge_is_followed(shop, trace):
    merge_with(shop, {"shop.py": None, "lib/shop.py": shop.read("shop.py")})
    change(shop, "digits", "places", "Edit", "lib/shop.py")

    assert story(trace(shop, "lib/shop.py", "cost")) == ["Edit: body", "Add: introduced"]


def test_a_symbol_that_was_written_in_a_merge_has_no_origin(shop, trace):
    merge_with(shop, {"new.py": "def fresh():\n    pass\n"})

    assert trace(shop, "new.py", "fresh") == ([], None, (), "merge")


def test_uncommitted_work_is_traced_from_what_it_changed(shop, trace):
    shop.write({"shop.py": LOG, "billing.py": COST.replace("cost", "charge") + "def fresh():\n    pass\n"})

    history = trace(shop, "billing.py", "charge")

    assert (history.uncommitted, story(history)) == (("renamed", "moved"), ["Add: introduced"])
    assert trace(shop, "billing.py", "fresh") == ([], None, ("introduced",), None)


def test_a_repository_with_no_commit_has_only_new_symbols(repo, trace):
    repo.write({"shop.py": COST})

    assert trace(repo, "shop.py", "cost").uncommitted == ("introduced",)


@pytest.mark.parametrize(("option", "gap"), [("--depth=2", "shallow"), ("--filter=blob:none", "unreadable")])
def test_the_edge_of_a_clone_is_no_origin(shop, trace, tmp_path, option, gap):
    change(shop, "digits", "places", "Edit")
    change(shop, "'free'", "0", "Edit again")
    shop.git("config", "uploadpack.allowFilter", "true")

    history = trace(shop.clone(tmp_path / "clone", option), "shop.py", "cost")

    assert (history.introduced, history.gap) == (None, gap)
    assert not any("introduced" in step.changes for step in history.steps)


def test_sha256_and_odd_file_names_work(tmp_path, trace):
    repo = Repo.create(tmp_path / "sha256", "--object-format=sha256")
    repo.commit({"-a b*.py": COST + LOG}, "Add")
    repo.commit({"-a b*.py": LOG, ":é.py": COST}, "Move")

    assert story(trace(repo, ":é.py", "cost")) == ["Move: moved", "Add: introduced"]


def test_a_large_file_is_traced_as_a_small_one_is(repo, trace):
    filler = "".join(f"int filler_{number}(void)\n{{\n\treturn {number};\n}}\n\n" for number in range(150))
    cost = "/* In cents. */\nint cost(int price)\n{\n\tif (price)\n\t\tgoto out;\n\nout:\n\treturn price;\n}\n\n"
    repo.commit({"a.c": f"int cost(int price);\n\n{filler}{cost}{filler.replace('filler', 'more')}"}, "Add")
    change(repo, "return price", "return price + 1", "Body", "a.c")
    change(repo, "int price", "long price", "Sign", "a.c")
    change(repo, "cents", "euros", "Doc", "a.c")

    history = trace(repo, "a.c", "cost")

    assert story(history) == ["Doc: doc", "Sign: signature", "Body: body", "Add: introduced"]
    assert {(step.start, step.end) for step in history.steps} == {(754, 761)}


def test_asking_again_gets_further_however_short_the_time(shop, trace, in_haste):
    change(shop, "digits", "places", "Edit")
    shop.commit({"shop.py": LOG, "billing.py": COST}, "Move")
    whole = trace(shop, "billing.py", "cost")
    shop.forget()

    assert in_haste(lambda: trace(shop, "billing.py", "cost")) == whole


@pytest.mark.parametrize("seed", range(8))
def test_moving_reformatting_or_annotating_a_symbol_never_changes_its_origin(repo, trace, seed):
    chance = random.Random(seed)
    words = [f"word{number}" for number in range(40)]
    functions, homes, origins = {}, {}, {}

    def commit(message):
        files = dict.fromkeys(("a.py", "b.py", "lib/c.py"), "")
        for name in chance.sample(sorted(functions), len(functions)):
            files[homes[name]] += functions[name] + "\n\n"
        return repo.commit(files, message)

    for name in ("first", "second", "third"):
        body = "".join("    {} = {}({}, '{}')\n".format(*chance.sample(words, 4)) for _ in range(4))
        functions[name], homes[name] = f"def {name}(value):\n{body}", "a.py"
        origins[name] = commit(f"Add {name}")
    rewrites = [
        ("'", '"'),
        (", ", ",\n            "),
        (" = ", "="),
        ("(value)", "(value: int) -> None"),
        ("def ", "@traced\ndef "),
        (":\n", ":\n    # A remark.\n"),
    ]
    for _ in range(8):
        for name in chance.sample(sorted(functions), 2):
            functions[name] = functions[name].replace(*chance.choice(rewrites))
            homes[name] = chance.choice(["a.py", "b.py", "lib/c.py"])
        commit("Tidy")

    for name, origin in origins.items():
        history = trace(repo, homes[name], name)
        assert history.introduced.commit.oid == origin
        assert not any("body" in step.changes for step in history.steps)


def test_a_function_that_leaves_a_forwarding_shell_behind_has_moved(shop, trace):
    shell = "def cost(price, count):\n    return billing.cost(price, count)\n"
    shop.commit({"shop.py": f"{LOG}\n\n{shell}", "billing.py": COST}, "Move")

    assert story(trace(shop, "billing.py", "cost")) == ["Move: moved", "Add: introduced"]


def test_a_commit_that_was_picked_onto_another_branch_counts_once(shop, trace):
    shop.git("switch", "--create", "side")
    original = change(shop, "digits", "places", "Edit")
    shop.git("switch", "main")
    shop.git("cherry-pick", original)
    shop.git("merge", "side")

    assert [step.commit.oid for step in trace(shop, "shop.py", "cost").steps][:-1] == [original]


def test_a_revert_after_a_merge_hides_neither_branch(shop, trace):
    shop.git("switch", "--create", "side")
    change(shop, "entry, level", "level, entry", "Side")
    shop.git("switch", "main")
    change(shop, "'free'", "0", "Main")
    shop.git("merge", "side")
    change(shop, "digits", "places", "Edit")
    change(shop, "places", "digits", "Undo")

    assert story(trace(shop, "shop.py", "cost")) == ["Undo: body", "Edit: body", "Main: body", "Add: introduced"]


def test_a_function_that_moves_and_changes_only_the_case_of_its_name_keeps_its_origin(repo):
    body = "".join(f"    if isinstance(value, {kind}):\n        return label({kind}, value)\n" for kind in "ABCD")
    first = repo.commit({"functions.py": f"def describe_type(value):\n{body}"})
    shell = "def describe_type(value):\n    return utils.describeType(value)\n"
    repo.commit({"functions.py": shell, "utils.py": f"{repo.lines('other')}def describeType(value):\n{body}"})

    assert repo.why("utils.py:describeType")["symbol"]["introduced"]["commit"] == first
