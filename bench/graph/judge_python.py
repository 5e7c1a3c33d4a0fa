"""Prints what `ast` says is defined in the files named on stdin, and what jedi says each call means."""
import ast
import json
import sys
from pathlib import Path

import jedi

root = Path(sys.argv[1]).resolve()
project = jedi.Project(root, added_sys_path=[str(root / "src"), str(root.parent)])
definitions, calls = [], []


def visit(node, holder, path, script, lines):
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        name = f"{holder}.{node.name}" if holder else node.name
        definitions.append({"path": path, "line": node.lineno, "name": name, "callable": True})
        holder = node.name if isinstance(node, ast.ClassDef) else None
    callees = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
    for callee in callees:
        if isinstance(callee, (ast.Name, ast.Attribute)):
            line = callee.end_lineno
            column = len(lines[line - 1].encode()[: callee.end_col_offset].decode()) - 1
            targets = [place_of(found) for found in script.goto(line, column, follow_imports=True)]
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            calls.append({"path": path, "line": line, "name": name, "targets": targets})
    for child in ast.iter_child_nodes(node):
        visit(child, holder, path, script, lines)


def place_of(found):
    inside = found.module_path and found.module_path.is_relative_to(root)
    return {"path": found.module_path.relative_to(root).as_posix() if inside else "", "line": found.line}


for path in json.load(sys.stdin):
    text = (root / path).read_text(encoding="utf-8")
    visit(ast.parse(text), None, path, jedi.Script(text, path=root / path, project=project), text.split("\n"))
# Calling a class runs its __init__, which jedi does not say.
by_name = {(one["path"], one["name"]): one for one in definitions}
by_place = {(one["path"], one["line"]): one for one in definitions}
for call in calls:
    for target in list(call["targets"]):
        called = by_place.get((target["path"], target["line"]))
        initializer = called and by_name.get((called["path"], called["name"].split(".")[-1] + ".__init__"))
        if initializer:
            call["targets"].append({"path": initializer["path"], "line": initializer["line"]})
json.dump({"definitions": definitions, "calls": calls}, sys.stdout)
