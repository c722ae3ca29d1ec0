"""The benchmarks are run by hand, so a name that they need could go unnoticed."""

import ast
from importlib import import_module
from importlib.util import find_spec

from tests.support import ROOT


def test_every_name_that_a_benchmark_takes_from_ttt_exists():
    trees = [ast.parse(file.read_text("utf-8")) for file in (ROOT / "benchmarks").glob("*.py")]
    imports = [node for tree in trees for node in ast.walk(tree) if type(node) is ast.ImportFrom]
    names = {(i.module, each.name) for i in imports for each in i.names if i.module[:3] == "ttt"}
    assert len(names) > 20
    for module, name in names:
        assert hasattr(import_module(module), name) or find_spec(f"{module}.{name}"), (module, name)
