"""Notes a `winner` function in the engine's file that disagrees with the rules."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ttt import engine
from ttt._boards import legal_boards
from ttt._model.results import Note
from ttt._subjects.functions.calls import Call
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.prober import Prober
from ttt._subjects.functions.replies import shown
from ttt._subjects.runtimes.protocol import Ask, Value

_MAX_CELLS = 9


def wrong_winners(prober: Prober, call: Call) -> Iterator[Note]:
    game, judges = prober.game, list(_judges(prober, call))
    if not judges or game.cells > _MAX_CELLS:
        return
    # Every won board, and a fifth of the open ones: a false alarm is rarely so particular.
    # Drawn boards are left out, because a draw often has a code of its own.
    winners = {
        board: engine.winner(board, game)
        for number, board in enumerate(legal_boards(game))
        if engine.winner(board, game) or (number % 5 == 0 and "." in board)
    }
    for judge in judges:
        # One that is given a mark is asked about that mark alone, with each side holding it.
        for side in "XO" if "me" in judge.args else "X":
            asked_about = side if "me" in judge.args else "XO"
            truths = {b: w if w and w in asked_about else None for b, w in winners.items()}
            said = _says(prober, judge, list(winners), side)
            if board := _first_wrong(truths, said) or _first_swapped(truths, said):
                fact = f"{winners[board] or 'nobody'} has won"
                words = f"{judge.function}() gives {shown(said[board])} where {fact}."
                yield Note("wrong-winner", words, board)
                break


def _judges(prober: Prober, call: Call) -> Iterator[Call]:
    sets_the_board = any(setting.endswith("=board") for setting in call.set)
    for name, function in prober.outline.functions.items():
        if name in names.WINNER and name not in names.NOT_A_WINNER:
            needed = [each.name for each in function.parameters if not each.optional]
            args = tuple("board" if each in names.BOARD else "me" for each in needed)
            if ("board" in args or sets_the_board) and len(set(args)) == len(args):
                yield call._replace(function=name, args=args)


def _says(prober: Prober, judge: Call, boards: Sequence[str], side: str) -> dict[str, Value]:
    """Empty if it fails on any board."""
    said = {}
    probe = prober.adapter(judge, is_a_probe=True)
    ask = Ask(side, list(boards), [""] * len(boards), limit=1, probe=probe)
    for board, reply in zip(boards, prober.send(judge, ask), strict=True):
        if reply.error:
            prober.child.stop()
            return {}
        said[board] = reply.value[0]
    return said


def _first_wrong(truths: Mapping[str, str | None], said: Mapping[str, Value]) -> str | None:
    """A function's codes are learnt from the boards where it is right, so any codes will do."""
    if not said:
        return None
    codes = {board: _code(value) for board, value in said.items()}
    tallies = {
        truth: Counter(codes[board] for board in truths if truths[board] == truth)
        for truth in set(truths.values())
    }
    ((nobody, _),) = tallies.pop(None).most_common(1)
    for tally in tallies.values():
        ((usual, count),) = tally.most_common(1)
        if usual == nobody or count <= 0.6 * tally.total():
            return None  # it is not about who has won
    return next((b for b, truth in truths.items() if (codes[b] == nobody) != (truth is None)), None)


def _first_swapped(truths: Mapping[str, str | None], said: Mapping[str, Value]) -> str | None:
    """A mark is a code that needs no learning, where the board is written with the same marks."""
    for board, value in said.items():
        if {truths[board], value if isinstance(value, str) else ""} == {"X", "O"}:
            return board
    return None


def _code(value: Value) -> str:
    return "a streak" if isinstance(value, list | dict) and value else repr(value or None)
