"""On generated histories, moving, reformatting or annotating code never changes its origin."""

import random

import pytest

WORDS = """amber basin cedar delta ember fjord grove heron inlet joule kayak lemon maple nomad ocean pearl quartz raven
slate tulip umber vapor wharf xenon yacht zebra"""
STEPS = 14


class Function:
    def __init__(self, chance, file):
        self.name, self.argument, self.limit, self.call = ("_".join(chance.sample(WORDS.split(), 3)) for _ in range(4))
        self.number = chance.randrange(100, 999)
        self.file = file
        self.guard_origin = None
        self.is_guarded = self.is_wrapped = self.is_typed = self.is_commented = False
        self.indent, self.quote = "    ", '"'

    def guard(self):
        test = f"{self.argument}.size > {self.number}"
        kind = ": Final[Optional[Budget]]" if self.is_typed else ""
        value = f"{self.quote}{self.call}{self.quote}, {self.number + 1}"
        if self.is_wrapped:
            lines = ["if (", f"  {test}", "):", f"  {self.limit}{kind} = clamp(", f"    {value},", "  )"]
        else:
            lines = [f"if {test}:", f"  {self.limit}{kind} = clamp({value})"]
        if self.is_commented:
            lines[0] += "  # Large requests overwhelm the scheduler upstream"
        return "".join(f"{self.indent}{line}\n" for line in lines)

    def __str__(self):
        signature = f"({self.argument}: Request) -> Reply" if self.is_typed else f"({self.argument})"
        return (
            f"def {self.name}{signature}:\n{self.indent}{self.limit} = None\n{self.guard() if self.is_guarded else ''}"
            f"{self.indent}return {self.call}({self.argument}, {self.limit})\n\n\n"
        )


def disturb(chance, functions, files):
    """Makes one change that leaves all behaviour alone."""
    one = chance.choice(functions)
    kind = chance.choice(["move", "reorder", "rename the file", "wrap", "restyle", "type", "comment"])
    if kind == "move":
        one.file = chance.choice(files)
    elif kind == "reorder":
        chance.shuffle(functions)
    elif kind == "rename the file":
        files.append(f"part{len(files)}/code.py")
        for each in [each for each in functions if each.file == one.file]:
            each.file = files[-1]
    elif kind == "restyle":
        indent, quote = chance.choice(["\t", "  ", "    "]), chance.choice("'\"")
        for each in functions:
            each.indent, each.quote = indent, quote
    else:
        flag = {"wrap": "is_wrapped", "type": "is_typed", "comment": "is_commented"}[kind]
        setattr(one, flag, not getattr(one, flag))


def commit(repo, functions, files):
    contents = {file: "".join(str(each) for each in functions if each.file == file) or None for file in files}
    return repo.commit({file: text for file, text in contents.items() if text or (repo.path / file).exists()})


@pytest.mark.parametrize("seed", range(6))
def test_moving_reformatting_or_annotating_code_never_changes_its_origin(repo, trace, seed):
    chance = random.Random(seed)
    files = ["a.py", "b.py", "c.py"]
    functions = [Function(chance, chance.choice(files)) for _ in range(4)]
    commit(repo, functions, files)
    for each in functions:
        each.is_guarded = True
        each.guard_origin = commit(repo, functions, files)
    for _ in range(STEPS):
        for _ in range(chance.randint(1, 3)):
            disturb(chance, functions, files)
        commit(repo, functions, files)

    for each in functions:
        found = trace(repo, each.file, each.guard())

        assert [(credit.commit, credit.role) for credit in found.commits] == [(each.guard_origin, "introduced")]
