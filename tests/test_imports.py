"""What the import linter's layers cannot say: only the standard library, and no book imports another."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BOOKS = {"dbzx", "house", "zenfar", "megaman"}


@pytest.mark.parametrize("package", ["rules_core", "calculators"])
def test_imports(package):
    strays = []
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    path = [*(getattr(node, "module", None) or "").split("."), *alias.name.split(".")]
                    top, *rest = filter(None, path)
                    is_allowed = top in sys.stdlib_module_names | {"rules_core", package}
                    if not is_allowed or BOOKS.intersection(rest[:1]) - set(file.relative_to(ROOT).parts):
                        strays.append(f"{file}:{node.lineno}")
    assert strays == []
