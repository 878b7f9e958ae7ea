import pytest

BODY = "total = price * count + shipping(weight, country) - discount(coupon, customer)"
OTHER = "journal = append(journal, entry, level, clock, host, process, thread, tags, message)"
# What opens a file, a function with its name, a parameter and a statement to fill in, and what closes the file.
LANGUAGES = {
    "py": ("", "def NAME(PARAMETER):\n    STATEMENT\n", ""),
    "js": ("", "export function NAME(PARAMETER) {\n  STATEMENT;\n}\n", ""),
    "ts": ("class Shop {\n", "  NAME(PARAMETER: number): void {\n    STATEMENT;\n  }\n", "}\n"),
    "tsx": ("", "const NAME = (PARAMETER: number) => {\n  STATEMENT;\n  return <b />;\n};\n", ""),
    "java": ("class Shop {\n", "  void NAME(int PARAMETER) {\n    STATEMENT;\n  }\n", "}\n"),
    "go": ("package shop\n\n", "func (s *Shop) NAME(PARAMETER int) {\n\tSTATEMENT\n}\n", ""),
    "rs": ("impl Shop {\n", "    fn NAME(PARAMETER: u8) {\n        STATEMENT;\n    }\n", "}\n"),
    "c": ("", "static void NAME(int PARAMETER)\n{\n\tSTATEMENT;\n}\n", ""),
    "cpp": ("", "void Shop::NAME(int PARAMETER) {\n  STATEMENT;\n}\n", ""),
    "cs": ("class Shop {\n", "  void NAME(int PARAMETER) {\n    STATEMENT;\n  }\n", "}\n"),
    "rb": ("class Shop\n", "  def NAME(PARAMETER)\n    STATEMENT\n  end\n", "end\n"),
    "php": ("<?php\n", "function NAME($PARAMETER) {\n  $STATEMENT;\n}\n", ""),
    "kt": ("", "fun NAME(PARAMETER: Int) {\n  STATEMENT\n}\n", ""),
    "pl": ("", "sub NAME($PARAMETER) {\n  $STATEMENT;\n}\n", ""),
}


@pytest.mark.parametrize("extension", LANGUAGES)
def test_a_symbol_is_followed_through_a_new_signature_a_rename_and_a_move(repo, trace, extension):
    opening, function, closing = LANGUAGES[extension]
    old, new = f"shop.{extension}", f"billing.{extension}"

    def file(*functions):
        filled = (function.replace("NAME", a).replace("PARAMETER", b).replace("STATEMENT", c) for a, b, c in functions)
        return opening + "\n".join(filled) + closing

    log, audit = ("log", "entry", OTHER), ("audit", "entry", "check(entry)")
    repo.commit({old: file(log), new: file(audit)}, "Start")
    repo.commit({old: file(log, ("cost", "price", BODY))}, "Add")
    repo.commit({old: file(("log", "line", OTHER), ("cost", "price", BODY))}, "Change another")
    repo.commit({old: file(log, ("cost", "net", BODY))}, "Sign")
    repo.commit({old: file(log, ("charge", "net", BODY))}, "Rename")
    repo.commit({old: file(log), new: file(("charge", "net", BODY), audit)}, "Move")
    repo.commit({new: file(("charge", "net", BODY + " + tax"), audit)}, "Tax")

    history = trace(repo, new, "charge")

    assert [(step.commit.subject, *step.changes, step.path) for step in history.steps] == [
        ("Tax", "body", new),
        ("Move", "moved", new),
        ("Rename", "renamed", old),
        ("Sign", "signature", old),
        ("Add", "introduced", old),
    ]
    assert history.introduced == history.steps[-1]
