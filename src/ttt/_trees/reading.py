"""Reads a tree from the command line or a file, and refuses what is not one."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any, TypeAlias

from ttt._formats.files import read_text
from ttt._model.errors import BadInput

Tree: TypeAlias = "float | list[Tree]"
MAX_DEPTH, MAX_NODES, MAX_FILE_MB = 200, 1_000_000, 16
_EXAMPLE = "Write nested lists of numbers, such as [[3,5],[2,9]]."
_LOOKS_LIKE_A_TREE = re.compile(r"\s*[\[{(]|[-+0-9.eE,\s]*$")


def read_tree(source: str, branching: int | None) -> Tree:
    """`source` is the tree itself, or the name of a file that holds it."""
    is_text = _LOOKS_LIKE_A_TREE.match(source) and not os.path.isfile(source)
    tree = _parse(source if is_text else read_text(Path(source), MAX_FILE_MB))
    _check(tree)
    return tree if branching is None else _nest(tree, branching)


def _parse(text: str) -> Any:
    if not text.strip():
        raise BadInput(f"The tree is empty. {_EXAMPLE}")
    try:
        if "[" in text or "{" in text:
            return json.loads(text)
        # Bare leaves are split by commas or by spaces, never both: "1,5 2,5" could be decimals.
        leaves = json.loads(f"[{text if ',' in text else ','.join(text.split())}]")
    except json.JSONDecodeError as error:
        near = error.doc[max(0, error.pos - 12) : error.pos + 12].strip()
        raise BadInput(
            f"The tree is not JSON: {error.msg} on line {error.lineno}, near {near!r}. {_EXAMPLE}"
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise BadInput("A leaf has thousands of digits. Use smaller numbers.") from None
    return leaves[0] if len(leaves) == 1 else leaves


def _too_deep() -> BadInput:
    return BadInput(f"The tree is past the limit of {MAX_DEPTH} levels. Use a shallower one.")


def _check(tree: Any) -> None:
    nodes, path = 1, list[int]()

    def visit(node: Any) -> None:
        nonlocal nodes
        if not isinstance(node, list) or not node:
            if problem := _why_no_leaf(node):
                raise BadInput(f"The node at path {path} {problem}")
            return
        if len(path) == MAX_DEPTH:
            raise _too_deep()
        if (nodes := nodes + len(node)) > MAX_NODES:
            raise BadInput(f"The tree is past the limit of {MAX_NODES:,} nodes. Use a smaller one.")
        for index, child in enumerate(node):
            path.append(index)
            visit(child)
            path.pop()

    visit(tree)


def _why_no_leaf(node: Any) -> str | None:
    if node == []:
        return "is an empty list. Give it a child, or replace it with a number."
    if type(node) not in (int, float):
        shown = "an object" if isinstance(node, dict) else json.dumps(node)[:40]
        return f"is {shown}, which is no number. {_EXAMPLE}"
    if not abs(node) <= sys.float_info.max:
        return "is not a finite number. Keep each leaf between -1e308 and 1e308."
    return None


def _nest(leaves: Tree, branching: int) -> Tree:
    level: list[Tree] = leaves if isinstance(leaves, list) else [leaves]
    if any(isinstance(leaf, list) for leaf in level):
        raise BadInput("--branching needs a flat list, but this tree is nested. Leave it out.")
    full = 1
    while full < len(level):
        full *= branching
    if full != len(level):
        raise BadInput(
            f"{len(level)} leaves make a ragged tree: with --branching {branching} there must be "
            f"{full // branching} or {full}. Correct the list, or write the tree nested."
        )
    while len(level) > 1:
        level = [level[start : start + branching] for start in range(0, len(level), branching)]
    return level[0]
