"""This module finds the paths that a module's source builds, as far as they can be told without running it."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

ANY = "\x01"
"""This stands for a part of a path that is known only when the module runs."""
_SAME = ("Path", "PurePath", "str", "abspath", "realpath", "resolve", "absolute")


def paths_in(source: Path) -> Iterator[tuple[Path, int]]:
    """Yield each path that the source opens, and each that leads into its folder, with its line."""
    nodes = list(ast.walk(ast.parse(source.read_bytes())))
    assigned: dict[str, ast.expr | None] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                assigned[name] = None if name in assigned else value
    for node in nodes:
        if isinstance(node, ast.arg):
            assigned.pop(node.arg, None)
    told: dict[ast.expr, str] = {}

    def text(node: ast.expr) -> str:
        if node not in told:
            told[node] = ANY  # A path that is made from itself would otherwise never be finished.
            told[node] = tell(node)
        return told[node]

    def tell(node: ast.expr) -> str:
        match node:
            case ast.Constant(str(words)):
                return words
            case ast.Name("__file__"):
                return str(source)
            case ast.Name(name) if value := assigned.get(name):
                return text(value)
            case ast.JoinedStr(values):
                return "".join(text(each.value if isinstance(each, ast.FormattedValue) else each) for each in values)
            case ast.BinOp(left, ast.Add(), right):
                return text(left) + text(right)
            case ast.BinOp(left, ast.Div(), right):
                return f"{text(left)}/{text(right)}"
            case ast.BinOp(left, ast.Mod()) | ast.Call(ast.Attribute(left, "format")):
                return re.sub(r"%\w|\{[^{}]*\}", ANY, text(left))
            case ast.Attribute(inner, "parent") | ast.Call(ast.Attribute(_, "dirname") | ast.Name("dirname"), [inner]):
                return str(Path(text(inner)).parent) if text(inner) != ANY else ANY
            case ast.Call(ast.Attribute(inner, "with_name"), [name_]):
                return str(Path(text(inner)).parent / text(name_)) if text(inner) != ANY else ANY
            case ast.Call(ast.Attribute(inner, "glob"), [pattern]):
                return f"{text(inner)}/{text(pattern).replace('*', ANY)}"
            case ast.Call(ast.Attribute(inner, "iterdir")):
                return f"{text(inner)}/{ANY}"
            case ast.Call(ast.Attribute(inner, "joinpath"), parts):
                return "/".join(map(text, [inner, *parts]))
            case ast.Call(ast.Attribute(ast.Attribute(_, "path"), "join") | ast.Name("Path"), [_, *_] as parts):
                return "/".join(map(text, parts))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Attribute(_, "path"), name), [inner, *_]) if name in _SAME:
                return text(inner)
            case ast.Call(ast.Attribute(inner, name)) if name in _SAME:
                return text(inner)
        return ANY

    for node in nodes:
        match node:
            case ast.Call(ast.Name("open"), [inner, *_]) | ast.Call(
                ast.Attribute(inner, "open" | "read_text" | "read_bytes")
            ):
                if not (path := text(inner)).startswith(ANY):
                    yield Path(path), node.lineno
            case ast.Call() | ast.BinOp() if Path(path := text(node)).is_relative_to(source.parent):
                yield Path(path), node.lineno
