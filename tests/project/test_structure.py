"""Rules for the package's source that the linters don't check."""

import ast
from graphlib import CycleError, TopologicalSorter

from tests.support import ROOT


def modules():
    """Each module's name with its syntax tree."""
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(file.read_bytes())
        for file in sorted((ROOT / "gitwhy").rglob("*.py"))
    }


def imports(node, known):
    """Yields the known modules that a tree imports when it runs, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names if alias.name in known)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        for alias in node.names:
            yield from [name for name in (f"{node.module}.{alias.name}", node.module) if name in known][:1]
    else:
        only_for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
        for child in node.orelse if only_for_types else ast.iter_child_nodes(node):
            yield from imports(child, known)


def cycle_in(trees):
    """Modules of which each imports the next, the last being the first; or None."""
    try:
        TopologicalSorter({name: set(imports(tree, trees)) for name, tree in trees.items()}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def test_no_module_imports_itself_by_way_of_others():
    assert cycle_in(modules()) is None


def test_a_lazy_import_closes_a_cycle_and_one_for_types_does_not():
    first = {"p.a": ast.parse("from p.b import name")}

    assert set(cycle_in(first | {"p.b": ast.parse("def f():\n    from p import a")})) == {"p.a", "p.b"}
    assert cycle_in(first | {"p.b": ast.parse("if TYPE_CHECKING:\n    import p.a")}) is None


def test_every_public_class_has_a_docstring():
    bare = [
        f"{name}.{node.name}"
        for name, tree in modules().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not ast.get_docstring(node)
    ]

    assert not bare, "\n".join(bare)
