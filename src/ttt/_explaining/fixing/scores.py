"""Repairs of what a search scores: a draw, one side's sign, the depth, a bound in a cache."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from ttt._explaining.source import (
    ASSIGNMENTS,
    BLOCKS,
    FUNCTIONS,
    Edit,
    Source,
    descendants,
    function_around,
    is_within,
    joined,
    name_called,
    name_of,
    parameters_around,
    replacing,
    swapping,
    text_of,
)

_LOOPS = ("for_statement", "for_in_statement", "while_statement")
_GROUPS = ("pair", "object", "dictionary", "tuple", "list", "array", "expression_list")
_CHOICES = ("conditional_expression", "ternary_expression")
_A_SCORE = re.compile(r"(?<![\w\[])-? ?\d+(?: [-+*] \w+)?|\b\w+ - \d+")
_WITH_DEPTH = re.compile(r"-?1 ?[-+] ?\w+|\w+ ?- ?1")
_SOUNDS_FULL = re.compile(r"(?i)full|draw|tie|left|empty|avail|free|open|moves|over")


def _is_a_search(function: Node | None, source: Source) -> bool:
    """Whether a function that it calls, such as itself, calls it."""
    if function is None:
        return False
    return any(_calls(function, each) and _calls(each, function) for each in source.functions)


def _calls(caller: Node, called: Node) -> bool:
    return bool(name_of(called)) and f"{name_of(called)}(" in text_of(caller.children[-1])


def _choosing(test: str, if_so: str, if_not: str, source: Source) -> str:
    if source.is_python:
        return f"{if_so} if {test} else {if_not}"
    return f"{test} ? {if_so} : {if_not}"


def missing_draw(node: Node, source: Source) -> Iterator[Edit]:
    """Scores a full board as 0, after the last statement that ends the search early."""
    if node.type not in BLOCKS or not _is_a_search(node.parent, source):
        return
    early: list[Node] = []
    for statement in node.named_children:
        if any(part.type in _LOOPS for part in descendants(statement)):
            break
        early += [part for part in descendants(statement) if part.type == "return_statement"]
    if not early:
        return
    last = next(each for each in node.named_children if each.end_byte >= early[-1].end_byte)
    indent = source.newline + source.indent_of(last)
    for draw in dict.fromkeys(draw for each in early for draw in _with_a_zero(text_of(each))):
        for test in _tests_for_a_full_board(node, source):
            line = f"if {test}:{indent}    {draw}" if source.is_python else f"if ({test}) {draw}"
            yield Edit(last.end_byte, last.end_byte, indent + line)


def _with_a_zero(ending: str) -> Iterator[str]:
    for score in _A_SCORE.finditer(ending):
        space = " " if score[0].startswith(" ") else ""
        yield f"{ending[: score.start()]}{space}0{ending[score.end() :]}"
    yield "return 0;" if ending.endswith(";") else "return 0"


def _tests_for_a_full_board(body: Node, source: Source) -> Iterator[str]:
    """From what its loop runs over, how it takes a move back, and the program's own tests."""
    negation = "not " if source.is_python else "!"
    is_empty = "not {}" if source.is_python else "{}.length === 0"
    for node in descendants(body):
        if node.type in _LOOPS and (cells := node.child_by_field_name("right")):
            yield is_empty.format(text_of(cells))
    for cells in re.findall(r"in range\(len\((\w+)\)\)|< (\w+)\.length", text_of(body)):
        yield is_empty.format("".join(cells))
    takes_back = re.findall(r"([\w.]+)\[\w+\](\[\w+\])? = ([^;\r\n]+)", text_of(body))
    for board, is_in_rows, empty in reversed(takes_back):
        if not source.is_python:
            yield f"!{board}{'.flat()' if is_in_rows else ''}.includes({empty})"
        elif is_in_rows:
            yield f"all({empty} not in row for row in {board})"
        else:
            yield f"{empty} not in {board}"
    objects = ["self" if source.is_python else "this", *parameters_around(body)[:2]]
    owners = ["", *(f"{name}." for name in objects)]
    for name in filter(_SOUNDS_FULL.search, map(name_of, source.functions)):
        calls = [f"{owner}{name}()" for owner in owners]
        for call in calls + [f"{name}({parameter})" for parameter in parameters_around(body)[:1]]:
            yield from (call, negation + call)


def swapped_scores(node: Node, source: Source) -> Iterator[Edit]:
    """Two that follow each other, as those of a win and a loss do."""
    if node.type in ("dictionary", "object"):
        scores = [pair.children[-1] for pair in node.named_children if pair.type == "pair"]
    elif node.type in FUNCTIONS:
        endings = (each for each in descendants(node) if each.type == "return_statement")
        scores = [ending.named_children[0] for ending in endings if ending.named_children]
    else:
        return
    for first, second in pairwise(scores):
        if first.end_byte < second.start_byte:
            yield swapping(first, second, source)


def _is_returned(node: Node) -> bool:
    """It is all that is returned, or one item or field of that."""
    holder = node.parent
    while holder and holder.type in _GROUPS:
        holder = holder.parent
    return node.is_named and holder is not None and holder.type == "return_statement"


def larger_scores(node: Node, source: Source) -> Iterator[Edit]:
    """A win and a loss of 1, which the depth then outweighs."""
    if node in source.functions and _is_a_search(node, source):
        scores = filter(_is_returned, descendants(node))
        with_depth = (each for each in scores if _WITH_DEPTH.fullmatch(text_of(each)))
        if edits := [replacing(each, re.sub(r"\b1\b", "10", text_of(each))) for each in with_depth]:
            yield joined(edits, source)


def draw_as_a_loss(node: Node, source: Source) -> Iterator[Edit]:
    """One score stands for two cases, as after `if lost or full`, or `1 if won else -1`."""
    if not _A_SCORE.fullmatch(text_of(node)) or not (function := function_around(node)):
        return
    is_one_of_two = is_within(node, *_CHOICES)
    if not (_is_returned(node) or is_one_of_two):
        return
    yield replacing(node, "0")
    row = node.start_point.row
    lines = source.script.split("\n")[max(function.start_point.row, row - 3) : row + 1]
    tests = [test.strip() for line in lines for test in _tests_in(line)]
    for test in dict.fromkeys(tests):
        for if_so, if_not in ((text_of(node), "0"), ("0", text_of(node))):
            choosing = _choosing(test, if_so, if_not, source)
            yield replacing(node, f"({choosing})" if is_one_of_two else choosing)


def _tests_in(line: str) -> list[str]:
    match = re.search(r"\bif \((.*)\)|\bif (.*?)(?::|\belse\b)|return (.*) \?", line)
    tests = re.split(r"\bor\b|\|\|", "".join(filter(None, match.groups()))) if match else []
    return [*tests, *(test.partition(" =")[0] for test in tests)]


def sign_for_one_side(node: Node, source: Source) -> Iterator[Edit]:
    """A score that is always for one player, where the search wants it for the one to move."""
    if not _is_returned(node) or not _is_a_search(function_around(node), source):
        return
    score = text_of(node) if not node.type.startswith("binary") else f"({text_of(node)})"
    yield replacing(node, f"-{score}")
    for name in parameters_around(node):
        yield replacing(node, f"{name} * {score}")
        is_one_mark = (f"{name} == {mark}" for mark in source.marks)
        for test in (name, *is_one_mark):
            yield replacing(node, _choosing(test, score, f"-{score}", source))
            yield replacing(node, _choosing(test, f"-{score}", score, source))


def depth_in_the_score(node: Node, source: Source) -> Iterator[Edit]:
    """With no depth at hand, each move further off makes a score count for less."""
    if not _is_a_search(function := function_around(node), source):
        return
    if _is_returned(node) and _A_SCORE.fullmatch(text_of(node)):
        for name in parameters_around(node):
            yield from (replacing(node, f"{text_of(node)} {sign} {name}") for sign in "-+")
    is_a_call = function and node.type.startswith("call") and name_called(node) == name_of(function)
    if is_a_call or (_is_returned(node) and node.type == "identifier"):
        yield replacing(node, f"0.9 * {text_of(node)}")


def window_in_the_key(node: Node, source: Source) -> Iterator[Edit]:
    """After a cut a score is only a bound, which holds for the same alpha and beta alone."""
    names = parameters_around(node)
    if node.type in ASSIGNMENTS and node.named_child_count == 2 and len(names) > 2:
        key = node.named_children[1]
        for last in (names[-2:], names[-3:-1], names[-3:]):
            parts = ", ".join([text_of(key), *last])
            yield replacing(key, f"({parts})" if source.is_python else f"[{parts}].join()")
