"""The native form and a course's template fix the call, so a weak one is judged too."""

import re
from collections.abc import Sequence
from itertools import product

from ttt._subjects.functions.calls import DEFAULT, Call, Given, token, value_of
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.candidates import EMPTY_TEXTS
from ttt._subjects.functions.guessing.clues import Clues
from ttt._subjects.functions.guessing.outline import sounds_like_a_move
from ttt._subjects.functions.guessing.prober import PATIENT, Prober
from ttt._subjects.functions.guessing.probes import probes_for
from ttt._subjects.functions.guessing.trial import Trial
from ttt._subjects.runtimes.protocol import Reply, Value

_MAX_PROBED_CELLS = 64  # probes of a larger board take long to make
# Errors which show that the author had another kind of board in mind than a string.
_WRONG_TYPE = re.compile(
    r"'str' object|string ind|substring not found|must be str|is not a function|read only property"
)


def can_probe(prober: Prober) -> bool:
    return prober.game.cells <= _MAX_PROBED_CELLS


def native_call(prober: Prober, name: str) -> Call | None:
    """The call `move(board, player)`, if the flags and the function's parameters allow it."""
    clues, args, unplaced = prober.clues(name), [], ["board", "me"]
    for parameter in clues.function.parameters:
        if parameter.name == "game":
            args.append("game")
        elif unplaced:
            args.append(unplaced.pop(0))
        elif parameter.name in prober.options:
            args.append(token(prober.options[parameter.name]))
        elif parameter.optional:
            args.append(DEFAULT)
        else:
            return None
    if prober.given != Given() or clues.function.for_the_class:
        return None
    if unplaced and not clues.function.open:
        return None
    native = Call(name, "string", ".", ("X", "O"), "both", (*args, *unplaced))
    return None if _writes_into_a_string(clues) or _wants_no_plain_mark(prober, native) else native


def plays_natively(prober: Prober, native: Call) -> bool:
    """For a function of any name: its signature is the native one, and it moves when so called."""
    parameters = prober.outline.functions[native.function].parameters
    if len(parameters) < 2 or not can_probe(prober):
        return False
    board, player = parameters[:2]
    is_named_so = board.name in names.BOARD and player.name in names.MARK
    takes_text = board.takes == "text" or (is_named_so and "." in prober.outline.strings)
    trials = (
        [trial for trial in prober.trials(native) if trial.call == native] if takes_text else []
    )
    return any(
        trial.legal == 1 and (trial.is_confirmed or sounds_like_a_move(native.function))
        for trial in trials
    )


def needs_no_adapter(prober: Prober, call: Call) -> bool:
    """JavaScript has no keywords, and its `for (cell in board)` gives "4" in the place of 4."""
    if call != native_call(prober, call.function):
        return False
    if not prober.outline.is_javascript:
        return True
    is_probed = can_probe(prober)
    answers = [_returned(reply) for _, reply in _first_replies(prober, call)] if is_probed else []
    return call.args == ("board", "me") and not any(isinstance(each, str) for each in answers)


def _returned(reply: Reply) -> Value:
    return None if reply.error else reply.value[0]


def _wants_no_plain_mark(prober: Prober, native: Call) -> bool:
    """As `move(board, human)`, `move(board, is_x)` and `move(board, player: Mark)` do."""
    pairs = zip(prober.outline.functions[native.function].parameters, native.args, strict=False)
    told = [parameter for parameter, role in pairs if role == "me"]
    if any(each.takes not in ("", "text") for each in told):
        return True
    is_in_doubt = any(each.name in names.OTHER or each.name in names.MAXIMISING for each in told)
    if not is_in_doubt or not can_probe(prober):
        return False
    return not any(trial.knows_its_mark for trial in prober.trials(native))


def _writes_into_a_string(clues: Clues) -> bool:
    """JavaScript ignores a write into a string, so such an engine would play on, and badly."""
    outline, name = clues.outline, clues.function.name
    code = outline.code_behind(name)
    if not outline.is_javascript or re.search(r"\.\.\.\w|split\(|Array\.from\(\w", code):
        return False
    functions = [outline.functions[each] for each in (name, *outline.helpers(name))]
    parameters = {parameter.name for function in functions for parameter in function.parameters}
    copies = re.findall(r"(\w+)\s*=\s*\w+\.slice\(", code)
    written = re.findall(r"(\w+)\[[^=;]*\]\s*=[^=]", code)
    return any(each in parameters or each in copies for each in written)


def _first_replies(prober: Prober, call: Call) -> list[tuple[str, Reply]]:
    boards = [probe.board for probe in probes_for(prober.game)[:6]]
    return list(zip(boards, prober.replies(call, boards, limit=1.0), strict=False))


def is_surely_native(prober: Prober, native: Call) -> bool:
    """Its name and signature say so, and it does not object to a string."""
    if native.function != "move":
        return False
    if not can_probe(prober):
        return True
    replies = _first_replies(prober, native)
    is_too_slow = any(reply.timed_out for _board, reply in replies)
    if is_too_slow or all(prober.moves(native, *each) for each in replies):
        return True
    parameters = prober.outline.functions["move"].parameters
    # It may take the native string, and yet return a row and a column, or a score and a cell.
    returns_more = any(isinstance(_returned(reply), list | dict) for _board, reply in replies)
    is_read_otherwise = returns_more and any(each.is_confirmed for each in prober.trials(native))
    return bool(parameters and parameters[0].takes == "text") and not is_read_otherwise


def as_a_list(prober: Prober, native: Call) -> Call | None:
    """One that never writes a dot may take a string without a murmur, and yet want a list."""
    parameters = prober.outline.functions[native.function].parameters
    says_so = "." in prober.outline.strings or (parameters and parameters[0].takes == "text")
    if says_so or not can_probe(prober) or native in prober.too_slow:
        return None
    if any(trial.wins_and_blocks for trial in prober.trials(in_its_own_letters(prober, native))):
        return None
    lists = (native._replace(board="flat", empty=token(empty)) for empty in (None, "", 0))
    trials = (trial for each in lists for trial in prober.trials(each))
    return next((trial.call for trial in trials if trial.is_perfect), None)


def is_native_for_want_of_better(prober: Prober, native: Call, trials: Sequence[Trial]) -> bool:
    """With no call confirmed: is this a native engine that is simply weak or broken?"""
    if any(trial.call == native and trial.legal == 1 for trial in prober.trials(native)):
        return True
    parameters = prober.outline.functions[native.function].parameters
    named = [each.name.lstrip("_") for each in parameters if each.name != "game"]
    if native.function != "move" and named[:2] != ["board", "player"]:
        return False
    replies = [reply for _board, reply in _first_replies(prober, native)]
    if all(reply.waited or _WRONG_TYPE.search(reply.error) for reply in replies):
        return False
    legal_on = {(trial.call.board, trial.call.empty) for trial in trials if trial.legal == 1}
    return not legal_on or ("string", ".") in legal_on


def in_its_own_letters(prober: Prober, native: Call) -> Call:
    """A file that never writes X and O, or never a dot, may want what it does write."""
    strings, letters = prober.outline.strings, prober.outline.letters
    marks = [native.marks, ("x", "o")] if letters and letters <= set("xo") else [native.marks]
    others = [] if "." in strings else [text for text in EMPTY_TEXTS if text and text in strings]
    calls = [
        native._replace(marks=pair, empty=token(empty))
        for pair, empty in product(marks, [".", *others])
    ]
    if len(calls) == 1 or not can_probe(prober):
        return native
    trials = [trial for each in calls for trial in prober.trials(each) if trial.call == each]
    best = max(trials, key=lambda trial: (trial.legal, trial.score), default=None)
    return best.call if best and native not in prober.too_slow else native


def course_call(prober: Prober) -> Call | None:
    """A course's template, if `initial_state` and `player` give what the template has them give."""
    functions, game = prober.outline.functions, prober.game
    if not functions.keys() >= names.COURSE_TEMPLATE or len(functions["minimax"].parameters) != 1:
        return None
    empty = token(prober.outline.loaded.data.get("EMPTY"))
    call = Call("minimax", "rows", empty, ("X", "O"), "both", ("board",), answer="row-col")
    blank = "." * game.cells
    (start,) = prober.replies(call._replace(function="initial_state", args=()), [blank], PATIENT)
    (first,) = prober.replies(call._replace(function="player"), [blank], PATIENT)
    rows = [[value_of(empty)] * game.width] * game.height
    if _returned(start) != rows or _returned(first) != "X":
        return None
    # A student may have changed what it returns, such as to a score and a move.
    trials = prober.trials(call)
    if any(trial.is_mostly_legal for trial in trials):
        return max(trials, key=lambda trial: (trial.legal, trial.score)).call
    return call
