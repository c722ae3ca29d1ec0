"""Notes a `winner` function in the engine's file that disagrees with the rules."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ttt import engine
from ttt._boards import legal_boards
from ttt._guessing.clues import BOARD, Clues, Function, words
from ttt._guessing.reading import Reading
from ttt._model.results import Note
from ttt._running.child import Child
from ttt._running.runners import shown

MAX_CELLS = 9
_NAME = re.compile(r"\b(winner|won|wins?|winning|victory|victor)\b")
_NOT_A_JUDGE = re.compile(r"move|cell|spot|can|find|print|show|announce|declare|display|would|draw")


def _judges(clues: Clues, reading: Reading) -> Iterator[Reading]:
    for function in clues.functions.values():
        said = words(function.name)
        if (
            _NAME.search(said)
            and not _NOT_A_JUDGE.search(said)
            and (args := _arguments(function, reading)) is not None
        ):
            yield reading._replace(function=function.name, args=args)


def _arguments(function: Function, reading: Reading) -> tuple[str, ...] | None:
    needed = [words(each.name) for each in function.parameters if not each.optional]
    args = tuple("board" if BOARD.search(said) else "me" for said in needed)
    sees_board = "board" in args or any(each.endswith("=board") for each in reading.set)
    return args if sees_board and len(set(args)) == len(args) else None


def _says(
    child: Child, judge: Reading, boards: Sequence[str], side: str, clues: Clues
) -> list[Any] | None:
    extra = {"options": {}, "read": [], "script": "", "limit": 0}
    said = []
    for first in range(0, len(boards), 500):
        calls = [
            judge.call(board, side, clues.game) | extra for board in boards[first : first + 500]
        ]
        for line in child.calls(calls, 2):
            if not isinstance(line, bytes) or "error" in (reply := json.loads(line)):
                child.stop()
                return None
            said.append(reply["value"])
    return said


def wrong_winners(child: Child, clues: Clues, reading: Reading) -> Iterator[Note]:
    """A function's codes are learnt from the boards where it is right, so any codes will do."""
    judges = list(_judges(clues, reading)) if clues.game.cells <= MAX_CELLS else []
    # Every finished board, and a fifth of the open ones: a false alarm is rarely so particular.
    legal = enumerate(legal_boards(clues.game) if judges else ())
    boards = [board for n, board in legal if n % 5 == 0 or engine.is_over(board, clues.game)]
    truths = [engine.winner(board, clues.game) for board in boards]
    for judge in judges:
        # One that is given a mark is asked about that mark alone, with each side holding it.
        for side in "XO" if "me" in judge.args else "X":
            if (said := _says(child, judge, boards, side, clues)) is None:
                break
            asked = [truth if "me" not in judge.args or truth == side else None for truth in truths]
            if wrong := _first_wrong(boards, asked, said):
                board, value = wrong
                truth = engine.winner(board, clues.game)
                fact = f"{truth} has won" if truth else "nobody has won"
                yield Note(
                    "wrong-winner", f"{judge.function}() gives {shown(value)} where {fact}.", board
                )
                break


def _first_wrong(
    boards: Sequence[str], truths: Sequence[str | None], said: Sequence[Any]
) -> tuple[str, Any] | None:
    def code(value: Any) -> str:
        return "a line" if isinstance(value, list | dict) and value else repr(value or None)

    # Full boards are left out: a draw often has a code of its own.
    rows = [row for row in zip(boards, truths, said, strict=True) if row[1] or "." in row[0]]
    tallies = {t: Counter(code(v) for _, truth, v in rows if truth == t) for t in set(truths)}
    usual = {truth: tally.most_common(1)[0] for truth, tally in tallies.items()}
    nobody = usual[None][0]
    tells = [usual[t][0] != nobody and usual[t][1] > 0.6 * tallies[t].total() for t in usual if t]
    if not all(tells):
        return None
    wrong = ((b, v) for b, truth, v in rows if (code(v) == nobody) != (truth is None))
    return next(wrong, None)
