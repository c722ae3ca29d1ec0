"""Two layouts fix the call, so that an engine in either is judged however weak it is."""

import re
from collections.abc import Sequence
from itertools import product

from ttt._guessing import names
from ttt._guessing.clues import Clues
from ttt._guessing.guesses import EMPTY_TEXTS
from ttt._guessing.prober import PATIENT, Prober
from ttt._guessing.probes import probes_for
from ttt._guessing.reading import Reading, token
from ttt._guessing.syntax.values import DEFAULT, UNKNOWN
from ttt._guessing.trial import Trial
from ttt._running.protocol import Reply

_MAX_PROBED_CELLS = 64  # probes of a larger board take long to make
# Errors which show that the author had another kind of board in mind than a string.
_WRONG_TYPE = re.compile(
    r"'str' object|string ind|substring not found|must be str|is not a function|read only property"
)


def native_reading(prober: Prober, name: str) -> Reading | None:
    """The call `move(board, player)`, if the function's parameters allow it."""
    clues, args, unplaced = prober.clues(name), [], ["board", "me"]
    for position, parameter in enumerate(clues.function.parameters):
        if parameter.name == "game":
            args.append("game")
        elif unplaced:
            args.append(unplaced.pop(0))
        elif parameter.name in prober.options:
            args.append(token(prober.options[parameter.name]))
        elif parameter.optional:
            passed = clues.own_calls.passed(position) - {UNKNOWN}
            is_default = not passed or clues.own_calls.default(position) in passed
            args.append(DEFAULT if is_default else min(passed))
        else:
            return None
    if (unplaced and not clues.function.open) or _writes_into_a_string(clues):
        return None
    native = Reading(name, "string", ".", ("X", "O"), "both", (*args, *unplaced))
    return None if _wants_no_plain_mark(prober, native) else native


def _wants_no_plain_mark(prober: Prober, native: Reading) -> bool:
    """As `move(board, human)`, `move(board, is_x)` and `move(board, player: Mark)` do."""
    pairs = zip(prober.outline.functions[native.function].parameters, native.args, strict=False)
    told = [parameter for parameter, role in pairs if role == "me"]
    is_in_doubt = any(p.enum or p.name in names.OTHER or p.name in names.MAXIMISING for p in told)
    if not is_in_doubt or prober.game.cells > _MAX_PROBED_CELLS:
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


def _first_replies(prober: Prober, reading: Reading) -> list[tuple[str, Reply]]:
    boards = [probe.board for probe in probes_for(prober.game)[:6]]
    return list(zip(boards, prober.replies(reading, boards, limit=1.0), strict=False))


def is_surely_native(prober: Prober, native: Reading) -> bool:
    """Its name and signature say so, and it does not object to a string."""
    if native.function != "move":
        return False
    if prober.game.cells > _MAX_PROBED_CELLS:
        return True
    replies = _first_replies(prober, native)
    is_too_slow = any(reply.timed_out for _board, reply in replies)
    if is_too_slow or all(prober.moves(native, *each) for each in replies):
        return True
    parameters = prober.outline.functions["move"].parameters
    # It may take the native string, and yet return a row and a column, or a score and a cell.
    returns_more = any(isinstance(reply.value, list | dict) for _board, reply in replies)
    is_read_otherwise = returns_more and any(each.is_confirmed for each in prober.trials(native))
    return bool(parameters and parameters[0].text) and not is_read_otherwise


def answers_in_text(prober: Prober, native: Reading) -> bool:
    """JavaScript's `for (cell in board)` gives "4", which serves as an index just as 4 does."""
    if not prober.outline.is_javascript or prober.game.cells > _MAX_PROBED_CELLS:
        return False
    return any(isinstance(reply.value, str) for _board, reply in _first_replies(prober, native))


def may_count_from_one(prober: Prober, native: Reading) -> bool:
    """Counted so, it plays well. That is an off-by-one, unless its own caller allows for it."""
    from_one = native._replace(answer="cell1")
    return (
        prober.game.cells <= _MAX_PROBED_CELLS
        and all(prober.moves(from_one, *each) for each in _first_replies(prober, native))
        and any(each.reading == from_one and each.is_confirmed for each in prober.trials(native))
        and bool(prober.clues(native.function).own_calls.calls)
    )


def as_a_list(prober: Prober, native: Reading) -> Reading | None:
    """One that never writes a dot may take a string without a murmur, and yet want a list."""
    parameters = prober.outline.functions[native.function].parameters
    says_so = "." in prober.outline.strings or (parameters and parameters[0].text)
    if says_so or prober.game.cells > _MAX_PROBED_CELLS or native in prober.too_slow:
        return None
    if any(trial.wins_and_blocks for trial in prober.trials(in_its_own_letters(prober, native))):
        return None
    lists = (native._replace(board="flat", empty=token(empty)) for empty in (None, "", 0))
    trials = (trial for each in lists for trial in prober.trials(each))
    return next((trial.reading for trial in trials if trial.is_perfect), None)


def is_native_for_want_of_better(prober: Prober, native: Reading, trials: Sequence[Trial]) -> bool:
    """With no reading confirmed: is this a native engine that is simply weak or broken?"""
    if any(trial.reading == native and trial.legal == 1 for trial in prober.trials(native)):
        return True
    if prober.clues(native.function).own_calls.is_given_a_list():
        return False
    parameters = prober.outline.functions[native.function].parameters
    named = [each.name.lstrip("_") for each in parameters if each.name != "game"]
    if native.function != "move" and named[:2] != ["board", "player"]:
        return False
    replies = [reply for _board, reply in _first_replies(prober, native)]
    if all(reply.waited or _WRONG_TYPE.search(reply.error) for reply in replies):
        return False
    legal_on = {(trial.reading.board, trial.reading.empty) for trial in trials if trial.legal == 1}
    return not legal_on or ("string", ".") in legal_on


def in_its_own_letters(prober: Prober, native: Reading) -> Reading:
    """A file that never writes X and O, or never a dot, may want what it does write."""
    strings, letters = prober.outline.strings, prober.outline.letters
    marks = [native.marks, ("x", "o")] if letters and letters <= set("xo") else [native.marks]
    others = [] if "." in strings else [text for text in EMPTY_TEXTS if text and text in strings]
    readings = [
        native._replace(marks=pair, empty=token(empty))
        for pair, empty in product(marks, [".", *others])
    ]
    if len(readings) == 1 or prober.game.cells > _MAX_PROBED_CELLS:
        return native
    trials = [trial for each in readings for trial in prober.trials(each) if trial.reading == each]
    best = max(trials, key=lambda trial: (trial.legal, trial.score), default=None)
    return best.reading if best and native not in prober.too_slow else native


def course_reading(prober: Prober) -> Reading | None:
    """A course's template, if `initial_state` and `player` give what the template has them give."""
    functions, game = prober.outline.functions, prober.game
    if not functions.keys() >= names.COURSE_TEMPLATE or len(functions["minimax"].parameters) != 1:
        return None
    empty = token(prober.outline.loaded.data.get("EMPTY"))
    reading = Reading("minimax", "rows", empty, ("X", "O"), "both", ("board",), answer="row-col")
    blank = "." * game.cells
    (start,) = prober.replies(reading._replace(function="initial_state", args=()), [blank], PATIENT)
    (first,) = prober.replies(reading._replace(function="player"), [blank], PATIENT)
    if start.value != reading.build_board(blank, "X", game) or first.value != "X":
        return None
    # A student may have changed what it returns, such as to a score and a move.
    trials = prober.trials(reading)
    if any(trial.is_mostly_legal for trial in trials):
        return max(trials, key=lambda trial: (trial.legal, trial.score)).reading
    return reading
