"""Why an engine fails, as far as its run shows. Nothing more is asked of it."""

from ttt._boards import boards_along
from ttt._checks.game_log import fault_in
from ttt._explaining.patterns import best_cause
from ttt._model.results import Blunder, Counterexample, Result, Side
from ttt._model.text import counted
from ttt._report.failures import failures_to_hold, without_frames
from ttt._report.words import FAULT_VERBS, percentage


def reasons(result: Result) -> list[str]:
    failures = failures_to_hold(result)
    cause = best_cause(result) if failures else None
    texts = [cause.headline] if cause else []
    for mark, found in failures.items():
        if found.kind in FAULT_VERBS:
            texts.append(f"As {mark}, {_fault(found, result.sides[mark])}")
        elif found.blunder and any(found.draws):
            texts.append(f"As {mark}, {_roll(found, found.blunder, result.sides[mark])}")
    return texts


def _fault(found: Counterexample, side: Side) -> str:
    board = boards_along(found.start, found.moves)[-1]
    text = f"it {FAULT_VERBS[found.kind]} on the board {board}."
    if side.strategy:
        faulty = sum(bool(fault_in(answer, each)) for each, answer in side.strategy.entries())
        boards = counted(len(side.strategy), "board")
        text += f" It can crash or move illegally on {faulty:,} of the {boards} that it meets."
    return f"{text} {without_frames(found.detail)}".strip()


def _roll(found: Counterexample, blunder: Blunder, side: Side) -> str:
    board, cell = boards_along(found.start, found.moves)[blunder.ply], found.moves[blunder.ply]
    # If it remembers, its other moves on that board may come of other games, and not of rolls.
    answer = side.strategy.get(board) if side.strategy and not side.games else None
    if not answer or cell not in answer.cells or not set(answer.cells) & set(blunder.held):
        return "it used random numbers in that game, and may play otherwise with other ones."
    chance = answer.chances and percentage(float(answer.chances[answer.cells.index(cell)]))
    how_often = f", with a chance of {chance}" if chance else ""
    return (
        f"a random number decides on the board {board}. Some make it take {cell}, which "
        f"loses{how_often}. Others lead to a move that holds."
    )
