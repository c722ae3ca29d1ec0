"""Sends a Java program's chance, clocks, sleeps and exits to the host. No line moves.

What this misses is still in the compiled classes, where `class_files.py` finds it.
"""

import re
from collections.abc import Collection

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.syntax import field, text, walk

_STAND_INS = {
    "Random": "ForcedRandom",
    "SecureRandom": "ForcedRandom.Unseeded",
    "ThreadLocalRandom": "ForcedRandom.Unseeded",
    "Console": "Console",
}
# Static methods, by the class of the host's that has one of the same name.
_NEW_OWNERS = {
    "ForcedRandom": r"(Strict)?Math\.random|Collections\.shuffle",
    "Rolls": r"System\.(currentTimeMillis|nanoTime)",
    "Host": r"(System|Runtime\.getRuntime\(\))\.exit|(Thread|TimeUnit\.[A-Z]+)\.sleep",
    "Console": r"System\.console",
}
_SALTED = re.compile(r"(Set|Map)\.(of|ofEntries|copyOf)")
_FRACTION = re.compile(r"(Strict)?Math\.random\(\)|.+\.nextDouble\(\)")
_TYPES = ("type_identifier", "scoped_type_identifier", "scoped_identifier")
_PACKAGE = re.compile(r"^java\.([a-z]+\.)+")
_TIME = r"(?:System\.(?:currentTimeMillis|nanoTime)\(\)|new Date\(\)\.getTime\(\))"
_SEEDING = r"(?:new (?:java\.util\.)?Random|\.setSeed)\( *"
_ANY_SEED = "ttt_host.ForcedRandom.ANY_SEED"
_STEP = "ttt_host.Fraction.step("


def redirected(source: str, code: str, own_classes: Collection[str]) -> str:
    """`code` is the whole program's, without its comments and strings."""
    if "Random" not in own_classes and not re.search(r"void\s+setSeed\b", code):
        source = _without_times_as_seeds(source, code)
    has_own_contains_all = re.search(r"boolean\s+containsAll\b", code)
    root = Parser(Language(tree_sitter_java.language())).parse(source.encode()).root_node
    edits = Edits(source)
    for node in walk(root):
        if node.type == "catch_clause":
            edits.replace(field(node, "body").children[0], "{ttt_host.Host.unwindIfOver();")
        elif _is_a_call_of(node, "containsAll") and not has_own_contains_all:
            edits.wrap(field(node, "arguments"), "(ttt_host.Salted.unwatched", ")")
        elif node.parent and _may_be_a_class(node, node.parent) and _name(node) not in own_classes:
            _redirect(node, node.parent, edits)
    return edits.applied()


def _without_times_as_seeds(source: str, code: str) -> str:
    """A time may pass through a variable, if that is used for nothing else."""
    for name in re.findall(rf"{_SEEDING}(\w+) *\)", code):
        if len(re.findall(rf"\b{name}\b", code)) == 2:
            source = re.sub(rf"(long {name} *= *){_TIME}(?= *;)", rf"\1{_ANY_SEED}", source)
    return re.sub(rf"({_SEEDING}){_TIME}(?= *\))", rf"\1{_ANY_SEED}", source)


def _name(node: Node) -> str:
    return _PACKAGE.sub("", re.sub(r"\s", "", text(node)))


def _is_a_call_of(node: Node, method: str) -> bool:
    return node.type == "method_invocation" and text(field(node, "name")) == method


def _is_an_owner(node: Node) -> bool:
    """As in `owner.method(...)` or `owner::method`."""
    return node.next_sibling is not None and node.next_sibling.type in (".", "::")


def _may_be_a_class(node: Node, parent: Node) -> bool:
    is_a_whole_type = node.type in _TYPES and parent.type not in _TYPES
    return is_a_whole_type or _is_an_owner(node)


def _redirect(node: Node, parent: Node, edits: Edits) -> None:
    name = _name(node)
    if name in _STAND_INS:
        edits.replace(node, f"ttt_host.{_STAND_INS[name]}")
    if not _is_an_owner(node):
        return
    method = parent.child_by_field_name("name") or parent.children[-1]
    member = f"{name}.{text(method)}"
    is_a_call = parent.type == "method_invocation"
    if is_a_call and _FRACTION.fullmatch(_name(parent)) and _rewrite_steps(parent, edits):
        edits.replace(method, "fraction")
        if text(method) == "random":
            edits.replace(node, "new ttt_host.ForcedRandom()")
    elif is_a_call and _SALTED.fullmatch(member):
        edits.wrap(parent, "ttt_host.Salted.watched(", ")")
    else:
        for owner, members in _NEW_OWNERS.items():
            if re.fullmatch(members, member):
                edits.replace(node, f"ttt_host.{owner}")


def _rewrite_steps(node: Node, edits: Edits) -> bool:
    """For a random double that is scaled, and then rounded or compared. False for any other."""
    steps = []
    while (user := node.parent) and (
        user.type == "parenthesized_expression" or _operator(user) in ("+", "-", "*")
    ):
        node = user
        steps += [user] if _operator(user) else []
    if user is None or not _is_plain(user):
        return False
    if _operator(user) in ("<", ">", "<=", ">="):
        edits.wrap(user, "(", ".roll() == 1)")
        steps.append(user)
    elif rounding := _rounding(user):
        edits.wrap(node, f" {_STEP}", f', "{rounding}", 0).roll()')
    else:
        return False
    for step in steps:
        edits.wrap(step, _STEP, ")")
        edits.replace(field(step, "operator"), f', "{_operator(step)}",')
    return True


def _is_plain(expression: Node) -> bool:
    """It has one random double, and nothing like `(a.b) - c`, which the parser takes for a cast."""
    has_one = len(re.findall(r"\b(random|nextDouble)\s*\(", text(expression))) == 1
    casts = [node for node in walk(expression) if node.type == "cast_expression"]
    return has_one and not any("identifier" in field(cast, "type").type for cast in casts)


def _operator(node: Node) -> str:
    return text(field(node, "operator")) if node.type == "binary_expression" else ""


def _rounding(user: Node) -> str:
    if user.type == "cast_expression":
        return "cut" if field(user, "type").type == "integral_type" else ""
    if user.type != "argument_list" or user.parent is None:
        return ""
    call = re.match(r"Math\.(floor|ceil|round)\(", _name(user.parent))
    return call[1] if call else ""
