"""Imports run one way, and the quick commands stay clear of heavy libraries."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["solutions", "exercises", "grader"]


def layers_imported(path):
    package = ["byhand", *path.relative_to(ROOT).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            names = [
                [*base, *filter(None, (node.module or "").split(".")), a.name] for a in node.names
            ]
        else:
            names = (
                [alias.name.split(".") for alias in node.names]
                if isinstance(node, ast.Import)
                else []
            )
        yield from (name[1] for name in names if name[0] == "byhand" and len(name) > 1)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below_it(layer):
    imported = {found for path in (ROOT / layer).rglob("*.py") for found in layers_imported(path)}
    assert imported == set(LAYERS[: LAYERS.index(layer) + 1])


def test_check_loads_no_heavy_library(byhand):
    byhand("generate", "core", "--variants", 1, "--out", "out")
    program = "from byhand.grader import check; import sys; check(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", program, "out/students/v001/answers.yaml"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"gmpy2", "sympy", "mpmath", "matplotlib", "jinja2", "markdown_it", "rich"} & set(
        loaded
    )
