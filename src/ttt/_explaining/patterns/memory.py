"""An answer that depends on more than the board. No other pattern means much then."""

from ttt._explaining.case import Case
from ttt._explaining.functions import Function
from ttt._explaining.patterns.cause import Cause
from ttt._explaining.survey import asked_first


def depends_on_earlier_boards(case: Case, function: Function) -> Cause | None:
    blunder = case.blunder
    if blunder is None or blunder.faulty or any(case.failure.draws):
        return None
    alone = asked_first(function, blunder.board, case)
    if alone is None or alone.faulty or blunder.played <= alone.played:
        return None
    return Cause(
        "memory",
        "its answer depends on what it was asked before",
        f"in that game it takes {min(blunder.played)}, but {min(alone.played)} on the same board "
        "if that is the first that it sees",
        "Usually a cache takes the bound from a search that was cut short for a value, a key "
        "leaves something out, or a variable is left over from an earlier move.",
        blunder.board,
    )
