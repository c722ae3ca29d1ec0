"""Reads a line as typed, replays it, and says what the engine did."""

import re
from functools import partial

import click

from ttt import engine
from ttt._boards import boards_along, parse_board
from ttt._cli.progress import showing_progress
from ttt._loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._report.boards import draw_game
from ttt._report.summary import failure_lines
from ttt._verifying.commentary import with_blunder
from ttt._verifying.replaying import Replay, replay

_FRACTION = r"[0-9]{1,400}(\.[0-9]{1,30})?(e-[0-9]{1,3})?"
_SCRIPT = re.compile(rf"s[0-9]{{1,20}}|e([0-9]{{1,400}}(,|$))*|({_FRACTION}(,|$))*")


def parse_moves(text: str, start: str, game: Game) -> list[int]:
    board, moves = start, list[int]()
    for word in re.findall(r"[^\s,\[\]]+", text):
        if engine.is_over(board, game):
            raise BadInput(f"The game is over after {len(moves)} moves. Leave out the rest.")
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in engine.free_cells(board):
            raise BadInput(
                f"Move {len(moves) + 1}, {word[:20]!r}, is no free cell of {board}. "
                "Cells count from 0."
            )
        moves.append(int(word))
        board = engine.play(board, moves[-1])
    return moves


def _outcome(again: Replay, moves: list[int], end: str, game: Game, side: str) -> str:
    if again.answer is None:
        if not engine.is_over(end, game):
            return f"The engine, as {side}, follows the line. It is the opponent's move."
        ending = "wins" if engine.winner(end, game) else "draws"
        return f"The engine, as {side}, follows the line and {ending}."
    plays = " or ".join(map(str, again.answer.cells))
    if len(again.moves) == len(moves):
        return f"The engine, as {side}, follows the line. Next it plays {plays}."
    hint = (
        " It draws at random; --draws repeats a refutation's draws." if again.answer.rolls else ""
    )
    ply = len(again.moves)
    instead = f"at move {ply + 1} it plays {plays}, not {moves[ply]}"
    return f"The engine, as {side}, leaves the line: {instead}.{hint}"


def replay_line(
    arguments: EngineArguments,
    game: Game | None,
    side: str | None,
    start: str | None,
    line: str,
    draws: str,
    seed: int,
) -> int:
    scripts = draws.replace(" ", "").split("/")
    if not all(map(_SCRIPT.fullmatch, scripts)):
        raise BadInput("--draws cannot be read. Copy it from the refutation's replay command.")
    with showing_progress("replay"):
        loaded = load(arguments, game, seed)
        game = loaded.game
        first = "." * game.cells if start is None else parse_board(start, game)
        moves = parse_moves(line, first, game)
        end = boards_along(first, moves)[-1]
        side = side or (engine.to_move(end) if loaded.sides == "XO" else loaded.sides)
        with loaded.pool(seed) as pool:
            again = replay(partial(pool.play, side), game, side, first, moves, scripts)
    if again.failure:
        click.echo("\n".join(failure_lines(with_blunder(again.failure, game, side), game)))
        if again.interference:
            raise GaveUp(f"{again.interference} So this may not be its own fault.")
        return 1
    click.echo(_outcome(again, moves, end, game, side) + "\n")
    click.echo("\n".join(draw_game(Counterexample("loss", first, again.moves), game)))
    return 0
