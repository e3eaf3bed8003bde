"""Lists a module's imports, and compiles it. Runs on the browser's version of Python, whose syntax may be newer."""

import _ast
import marshal

# How much a module depends on an import.
NEEDED = "needed"  # importing the module fails without it
TRIED = "tried"  # made on import, but allowed to fail or on one platform only
CALLED = "called"  # made when a function is called
FALLBACK = "fallback"  # made when something else failed

# Self-tests and command lines within the standard library, which would drag in most of the rest.
_MAINS = {"_main", "main", "_test", "test"}


def imports(source: bytes, path: str, is_standard: bool) -> list[tuple[str, int, str, bool]]:
    """Each import's absolute name, line and kind, and whether its failure is handled."""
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
                pass  # nine tenths of the tree, and no import statement in it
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
    """A .pyc file, less its header. Only the standard library loses its docstrings and asserts."""
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2 if is_standard else 0))


def answer(message: str) -> str:
    """One request from the build. Both ways it is marshalled in hex, as importing json would take longer than this."""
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
