"""Imports flow one way, as docs/architecture.md lists the packages, and each rule has one owner."""

import ast
import re
from pathlib import Path

import pytest

import hitbox
from hitbox.models.backends import BACKENDS
from hitbox.running.conditions import CONDITIONS

ORDER = "core datasets models authoring runs analysis reports running api training plugin cli"
LAYERS = [*ORDER.split(), "__init__", "__main__"]
SOURCE = Path(hitbox.__file__).parent
TREES = {
    path.relative_to(SOURCE).as_posix(): ast.parse(path.read_bytes())
    for path in SOURCE.rglob("*.py")
}


def package_of(file):
    return file.partition("/")[0].removesuffix(".py")


def nodes(kind):
    for file, tree in TREES.items():
        yield from ((file, node) for node in ast.walk(tree) if isinstance(node, kind))


def imports():
    """Each file, with the parts of each name that it imports."""
    for file, node in nodes(ast.Import | ast.ImportFrom):
        prefix = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
        yield from ((file, [*prefix, *alias.name.split(".")]) for alias in node.names)


def across_packages():
    own = ((package_of(file), name[1:]) for file, name in imports() if name[0] == "hitbox")
    found = {(user, *name[:2]) for user, name in own if name[0] != user}
    assert len(found) > 50
    return found


def test_each_package_uses_only_those_before_it():
    assert {package_of(file) for file in TREES} == set(LAYERS)
    assert not {use for use in across_packages() if LAYERS.index(use[1]) > LAYERS.index(use[0])}


def test_a_package_uses_only_what_another_offers():
    for user, package, module in across_packages():
        if package != "api" and user != "__main__":
            about = ast.get_docstring(TREES[f"{package}/__init__.py"])
            offered = re.findall(r"`(\w+)", about.partition("Other packages may use")[2])
            assert module in offered, f"{user} uses {package}.{module}"


def test_only_the_plugin_and_the_command_line_know_pytest():
    users = {package_of(file) for file, name in imports() if name[0] == "pytest"}
    assert users == {"plugin", "cli"}


def test_the_private_names_of_pytest_and_xdist_are_in_one_module():
    users = {file for file, name in imports() if name[0] in ("_pytest", "xdist")}
    users |= {
        file
        for file, node in nodes(ast.Attribute)
        if package_of(file) == "plugin" and re.match("_(?!replace)[a-z]", node.attr)
        if getattr(node.value, "id", None) != "self"
    }
    assert users == {"plugin/private.py"}


@pytest.mark.parametrize(
    ("names", "owners"),
    [
        ({"Trust"}, {"analysis/trust.py"}),
        ({"Sound", "Withheld"}, {"analysis/statistics/columns.py"}),
        ({"judge"}, {"runs/row.py", "training/truth.py"}),
    ],
)
def test_one_place_decides(names, owners):
    assert {f for f, node in nodes(ast.Call) if getattr(node.func, "id", None) in names} == owners


def test_no_code_asks_for_a_backend_or_a_condition_by_name():
    names = {*BACKENDS.built_in, *CONDITIONS.built_in}
    comparing = {
        file
        for file, node in nodes(ast.Compare)
        for part in ast.walk(node)
        if isinstance(part, ast.Constant) and part.value in names
        if (package_of(file), part.value) != ("datasets", "scale")  # a kind of unit there
    }
    assert comparing == {"runs/migrations.py"}  # format 1 stored nothing but their names


def test_the_gate_and_the_paired_tests_know_no_click():
    geometry = ("point", "target", "polygon", "distractor")
    readers = {file for file, node in nodes(ast.Attribute) if node.attr in geometry}
    assert "analysis/statistics/columns.py" in readers
    assert not {file for file in readers if re.search("gate/|paired|significance|interval", file)}
