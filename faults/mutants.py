"""Lists the mutants that cosmic-ray's operators make of a source file."""

import ast
import copy
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.operators.provider import OperatorProvider

_PROVIDER = OperatorProvider()
# The two that take arguments have no default, and cosmic-ray itself skips them too.
OPERATORS = [_PROVIDER[name]() for name in _PROVIDER if not _PROVIDER[name].arguments()]


class Mutant(NamedTuple):
    number: int  # of the line
    line: str
    change: str  # such as "+ -> -", or "+ #2 -> -" for the second + on the line
    source: str


def _annotations(source: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    found = (
        getattr(node, field, None)
        for node in ast.walk(ast.parse(source))
        for field in ("annotation", "returns")
    )
    return [((a.lineno, a.col_offset), (a.end_lineno, a.end_col_offset)) for a in found if a]


def _compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _edits(source: str) -> Iterator[tuple[int, int, str]]:
    """Where each mutation starts and ends in `source`, and the whole text that results."""
    line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    annotations = _annotations(source)

    def offset(position: tuple[int, int]) -> int:
        return line_starts[position[0]] + position[1]

    for node in ast_nodes(get_ast(source)):
        for operator in OPERATORS:
            for index, (start, end) in enumerate(operator.mutation_positions(node)):
                if any(first <= start < last for first, last in annotations):
                    continue
                # Operators change a node in place. Copy it, but not the tree above it.
                changed = operator.mutate(
                    copy.deepcopy(node, {id(node.parent): node.parent}), index
                )
                code = changed.get_code(include_prefix=False) if changed else "\n"
                mutated = source[: offset(node.start_pos)] + code + source[offset(node.end_pos) :]
                yield offset(start), offset(end), mutated


def _first_line(code: str) -> str:
    return code.partition("\n")[0].partition("  # ")[0].strip()


def mutants_of(source: str) -> list[Mutant]:
    """All of them, but for those inside annotations and those that are no Python."""
    edits = sorted(edit for edit in _edits(source) if _compiles(edit[2]))
    spans = sorted({edit[:2] for edit in edits})
    found = []
    for start, end, mutated in edits:
        line_start, old = source.rfind("\n", 0, start) + 1, source[start:end]
        new = mutated[start : len(mutated) - len(source) + end].strip() or "nothing"
        nth = sum(line_start <= a <= start and source[a:b] == old for a, b in spans)
        found.append(
            Mutant(
                source.count("\n", 0, start) + 1,
                _first_line(source[line_start:]),
                f"{_first_line(old)}{f' #{nth}' if nth > 1 else ''} -> {_first_line(new)}",
                mutated,
            )
        )
    return found
