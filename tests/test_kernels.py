import ast
from pathlib import Path

import ontolink


def test_every_kernel_has_a_docstring():
    kernels = {
        f"{path}: {node.name}": ast.get_docstring(node)
        for path in Path(ontolink.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef) and "kernel" in map(ast.unparse, node.decorator_list)
    }
    assert kernels
    assert [name for name, docstring in kernels.items() if not docstring] == []
