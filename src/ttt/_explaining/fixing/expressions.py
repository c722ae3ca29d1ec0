"""Edits within an expression: its operator, sign, constants, copies and tests."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ttt import engine
from ttt._explaining.source import (
    ASSIGNMENTS,
    MEMBERS,
    Edit,
    Source,
    is_field,
    is_within,
    name_called,
    parameters_around,
    replacing,
    text_of,
)

_INTERCHANGEABLE = [
    ("<", "<=", ">", ">="),
    ("==", "!=", "="),
    ("===", "!=="),
    ("is", "is not"),
    ("in", "not in"),
    ("+", "-"),
    ("<", ">", "-"),  # a test, where `sort` wants a difference
    ("//", "%", "/", "*"),
    ("=", "+=", "-="),
    ("and", "or"),
    ("&&", "||"),
    ("var", "let"),
]
_OPERATIONS = {"binary_operator", "binary_expression"}
_COMPARISONS = {"comparison_operator", "binary_expression"}
_CALLS = {"call", "call_expression"}
_ARGUMENTS = {"argument_list", "arguments"}
_VARIABLES = {"identifier", "subscript", "subscript_expression", *MEMBERS}
_LISTS = {"list", "tuple", "array"}
_NUMBERS = {"integer", "number"}
_TESTERS = {
    "parenthesized_expression",
    "boolean_operator",
    "conditional_expression",
    "arrow_function",
}
_BEYOND_ANY_SCORE = 1000


def other_operator(node: Node, source: Source) -> Iterator[Edit]:
    for group in _INTERCHANGEABLE:
        if not node.is_named and node.type in group and not _is_in_a_step(node):
            yield from (replacing(node, operator) for operator in group)


def _is_in_a_step(node: Node) -> bool:
    """Such as `depth + 1`. To change it undoes whatever the depth is used for, so it comes last."""
    return node.parent is not None and bool(re.fullmatch(r"\w+ ?\+ ?1", text_of(node.parent)))


def off_by_one(node: Node, source: Source) -> Iterator[Edit]:
    """Such as `depth + 1`, where `depth` was meant, or the reverse. It often only hides a bug."""
    if node.type in ("<", "<=", ">", ">=", "=="):
        yield from (replacing(node, operator) for operator in ("==", "<=", ">="))
    if node.type == "+":
        yield replacing(node, "-")
    if node.type in _OPERATIONS:
        yield replacing(node, text_of(node.children[0]))
    if node.type == "identifier" and _is_passed_on(node):
        yield replacing(node, f"{text_of(node)} + 1")
        yield replacing(node, f"{text_of(node)} - 1")


def _is_passed_on(node: Node) -> bool:
    """It is a whole argument, a whole value that is stored, or all that is returned."""
    is_stored = is_field(node, "right", "value") and not is_within(node, *_VARIABLES)
    return is_stored or is_within(node, *_ARGUMENTS, "return_statement")


def _is_its_own_value(node: Node) -> bool:
    """It is passed on, but not as a key, where a sign would only switch off a cache."""
    call = node.parent.parent if node.parent and node.parent.type in _ARGUMENTS else None
    return _is_passed_on(node) and (not call or name_called(call) not in ("has", "get", "set"))


def other_sign(node: Node, source: Source) -> Iterator[Edit]:
    negation = "not " if source.is_python else "!"
    if node.type in ("unary_operator", "not_operator", "unary_expression"):
        yield replacing(node, text_of(node.children[-1]))
    elif node.type in _CALLS or (node.type in _VARIABLES and _is_its_own_value(node)):
        yield replacing(node, f"-{text_of(node)}")
        yield replacing(node, f"{negation}{text_of(node)}")


def other_first_score(node: Node, source: Source) -> Iterator[Edit]:
    """The best score so far must start out worse than any real one."""
    is_stored = is_within(node, *ASSIGNMENTS, "assignment_expression")
    if is_stored and re.fullmatch(r"-?\d+", text_of(node)):
        yield from (replacing(node, str(sign * _BEYOND_ANY_SCORE)) for sign in (-1, 1))
    elif text_of(node) == "Number.MIN_VALUE":  # which is above zero
        yield replacing(node, "-Infinity")


def higher_limit(node: Node, source: Source) -> Iterator[Edit]:
    """A depth, or the end of a range, that stops short of all nine cells."""
    if (
        node.type in _NUMBERS
        and re.fullmatch("[2-8]", text_of(node))
        and not is_within(node, *_LISTS)
    ):
        yield replacing(node, "9")


def other_constant(node: Node, source: Source) -> Iterator[Edit]:
    text = text_of(node)
    if node.type in ("true", "false"):
        truths = ("True", "False") if source.is_python else ("true", "false")
        yield from (replacing(node, truth) for truth in truths)
    elif node.type == "string" and text in source.short_strings:
        yield from (replacing(node, other) for other in ('","', *source.short_strings))
    elif node.type in _NUMBERS and text.isdecimal() and not _is_in_a_step(node):
        yield from (replacing(node, str(number)) for number in _numbers_like(node))
    elif node.type in _NUMBERS and text.lower().startswith(("0b", "0o")):
        yield from (replacing(node, mask) for mask in _streak_masks(text[1].lower()))
    elif node.type in ("none", "null"):
        yield from (replacing(node, other) for other in ("0", *source.short_strings))
    elif re.fullmatch(r"Infinity|math\.inf|float\(.inf.\)", text):
        yield replacing(node, f"-{text}")


def _numbers_like(node: Node) -> list[int]:
    number = int(text_of(node))
    if is_within(node, *_LISTS) and number <= 9:  # it may well be a cell
        return [*range(10), -number]
    if is_within(node, *_ARGUMENTS):  # such as a depth, or the end of a range
        return [number + 1, abs(number - 1), 0, 9, -number]
    return [number + 1, number - 1, -number, 0, 9, 10, _BEYOND_ANY_SCORE, -_BEYOND_ANY_SCORE]


def _streak_masks(base: str) -> Iterator[str]:
    """Each streak of 3x3, with a bit for each cell."""
    digits = 9 if base == "b" else 3
    for streak in engine.streaks(engine.CLASSIC):
        mask = sum(1 << cell for cell in range(9)[streak])
        yield f"0{base}{mask:0{digits}{base}}"


def unwrapped(node: Node, source: Source) -> Iterator[Edit]:
    """Such as `board` for `sorted(board)`, or `player` for `player.mark`."""
    if node.type in MEMBERS and not is_field(node, "function"):
        yield replacing(node, text_of(node.children[0]))
    arguments = node.child_by_field_name("arguments") if node.type in _CALLS else None
    if arguments and arguments.named_child_count == 1:
        yield replacing(node, text_of(arguments.named_children[0]))


def transposed(node: Node, source: Source) -> Iterator[Edit]:
    """Such as `board[0][i]` for `board[i][0]`."""
    if cell := re.fullmatch(r"([\w.]+)(\[\w+\])(\[\w+\])", text_of(node)):
        yield replacing(node, cell.expand(r"\1\3\2"))


def other_start(node: Node, source: Source) -> Iterator[Edit]:
    """`range(1, 9)` less its start, which is the same as a start of 0 but reads better."""
    if node.type in _ARGUMENTS and node.named_child_count == 2:
        yield replacing(node, f"({text_of(node.named_children[1])})")


def copied(node: Node, source: Source) -> Iterator[Edit]:
    """A board that is shared where it should be copied, or whose rows are."""
    if not _is_passed_on(node) or node.type not in (*_VARIABLES, *_CALLS, *_LISTS):
        return
    text = text_of(node)
    if source.is_python:
        copies = [f"{text}.copy()", f"[row[:] for row in {text}]"]
    else:
        copies = [f"[...{text}]", f"{text}.map((row) => [...row])"]
    yield from (replacing(node, copy) for copy in copies)


def stricter_test(node: Node, source: Source) -> Iterator[Edit]:
    """Three empty cells that pass for a win, and a cell 0 that passes for no move."""
    text = text_of(node)
    if source.is_python:
        also, differs = "and", "!="
        is_something, is_nothing = f"{text} is not None", "{} is None"
    else:
        also, differs = "&&", "!=="
        is_something, is_nothing = f"{text} != null", "{} == null"
    if node.type in _COMPARISONS and node.children[1].type in ("==", "==="):
        for empty in source.empty_cells:
            yield replacing(node, f"{text} {also} {text_of(node.children[0])} {differs} {empty}")
    elif node.type == "||" and node.prev_sibling and node.prev_sibling.type not in _OPERATIONS:
        yield replacing(node, "??")
    elif node.type in ("not_operator", "unary_expression"):
        yield replacing(node, is_nothing.format(text_of(node.children[-1])))
    elif node.type in (*_VARIABLES, *_CALLS) and _is_tested(node):
        yield replacing(node, is_something)


def _is_tested(node: Node) -> bool:
    return is_field(node, "condition") or is_within(node, *_TESTERS)


def longer_key(node: Node, source: Source) -> Iterator[Edit]:
    """A key of a cache that lacks a part."""
    if node.type in _LISTS and node.named_children:
        last = node.named_children[-1]
        for name in parameters_around(node):
            yield Edit(last.end_byte, last.end_byte, f", {name}")
    elif node.type in ASSIGNMENTS and node.named_child_count == 2:
        value = text_of(node.named_children[1])
        for name in parameters_around(node):
            joined = f"({value}, {name})" if source.is_python else f'{value} + "," + {name}'
            yield replacing(node.named_children[1], joined)
