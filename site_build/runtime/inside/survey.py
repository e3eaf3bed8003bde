"""This module lists a source's imports, and compiles it.

It runs on the browser's version of Python, whose syntax may be newer than the host's.
"""

import _ast
import marshal

# An import's kind says how much a module depends on it.
NEEDED = "needed"  # Importing the module fails without it.
TRIED = "tried"  # It is made on import, but may fail or is for one platform only.
CALLED = "called"  # It is made when a function is called.
FALLBACK = "fallback"  # It is made when something else has failed.

# These functions are the standard library's self-tests and command lines, which would drag in most of the rest.
_MAINS = {"_main", "main", "_test", "test"}


def imports(source: bytes, path: str, is_standard: bool) -> list[tuple[str, int, str, bool]]:
    """Return each import's absolute name, line and kind, and whether its failure is handled."""
    found: list[tuple[str, int, str, bool]] = []
    package = path.split("/")[:-1]

    def visit(node: _ast.AST, kind: str, handled: bool) -> None:
        match node:
            case _ast.Import():
                found.extend((alias.name, node.lineno, kind, handled) for alias in node.names)
            case _ast.ImportFrom():
                base = package[: len(package) - node.level + 1] if node.level else []
                module = ".".join([*base, node.module] if node.module else base)
                found.append((module, node.lineno, kind, handled))
                # Each name may be a submodule, or only an attribute.
                found.extend((f"{module}.{alias.name}", node.lineno, kind, True) for alias in node.names)
            case _ast.Call(
                func=_ast.Name(id="import_module" | "__import__") | _ast.Attribute(attr="import_module"),
                args=[_ast.Constant(value=str(name)), *_],
            ) if not name.startswith("."):
                found.append((name, node.lineno, kind, handled))
            case _ast.FunctionDef() | _ast.AsyncFunctionDef():
                if not (is_standard and node.name in _MAINS):
                    visit_all(node.body, CALLED, False)
            case _ast.If(
                test=_ast.Name(id="TYPE_CHECKING")
                | _ast.Attribute(attr="TYPE_CHECKING")
                | _ast.Constant(value=False)
                | _ast.Compare(left=_ast.Name(id="__name__"), ops=[_ast.Eq()])
            ):
                visit_all(node.orelse, kind, handled)
            case _ast.If() if is_standard or _mentions(node.test, {"platform", "version_info"}):
                visit_all(node.body + node.orelse, TRIED if kind == NEEDED else kind, True)
            case _ast.Try() if any(map(_catches_import_errors, node.handlers)):
                visit_all(node.body + node.orelse, TRIED if kind == NEEDED else kind, True)
                visit_all(node.handlers, FALLBACK, handled)
                visit_all(node.finalbody, kind, handled)
            case _ast.With() if any(_mentions(item, {"ImportError", "ModuleNotFoundError"}) for item in node.items):
                visit_all(node.body, TRIED if kind == NEEDED else kind, True)
            case _ast.expr() if is_standard:
                pass  # Expressions are nine tenths of the tree, and hold no import statement.
            case _:
                visit_all(_children(node), kind, handled)

    def visit_all(
        nodes: "list[_ast.AST] | list[_ast.stmt] | list[_ast.ExceptHandler]", kind: str, handled: bool
    ) -> None:
        for node in nodes:
            visit(node, kind, handled)

    visit(compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True), NEEDED, False)
    return found


def bytecode(source: bytes, path: str, is_standard: bool) -> bytes:
    """Return a source's .pyc file, less its header. Only the standard library loses its docstrings and asserts."""
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2 if is_standard else 0))


def answer(message: str) -> str:
    """Answer one request from the build, for a source's imports or its bytecode.

    The request and the reply are both marshalled in hex, as importing json would take longer than the work.
    """
    task, *arguments = marshal.loads(bytes.fromhex(message))
    try:
        reply = (True, (imports if task == "imports" else bytecode)(*arguments))
    except SyntaxError as error:
        return marshal.dumps((False, (error.lineno or 1, error.msg)), 4).hex()
    return marshal.dumps(reply, 4).hex()


def _children(node: _ast.AST) -> list[_ast.AST]:
    values = [getattr(node, field, None) for field in node._fields]
    return [
        child
        for value in values
        for child in (value if isinstance(value, list) else [value])
        if isinstance(child, _ast.AST)
    ]


def _mentions(node: _ast.AST, names: set[str]) -> bool:
    name = getattr(node, "id", None) or getattr(node, "attr", None)
    return name in names or any(_mentions(child, names) for child in _children(node))


def _catches_import_errors(handler: _ast.ExceptHandler) -> bool:
    return handler.type is None or _mentions(handler.type, {"ImportError", "ModuleNotFoundError", "Exception"})
