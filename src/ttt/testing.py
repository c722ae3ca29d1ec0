"""Hypothesis strategies for your own properties: boards that can arise, and whole games.

    @given(whole_games(o=my_move))
    def test_never_loses_as_o(played):
        assert played.winner != "X"

Hypothesis shrinks a failure to a small board or a simple game.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral
from typing import Any, Literal, NamedTuple

from hypothesis import strategies as st

from ttt import engine
from ttt._checks.opponent import Punisher
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game

__all__ = ["PlayedGame", "boards", "open_boards", "whole_games"]

Move = Callable[..., int | set[int] | frozenset[int]]  # move(board, player), as `ttt.verify` takes
_Player = Callable[[str], Sequence[int]]  # board -> the cells that it may take


class PlayedGame(NamedTuple):
    moves: tuple[int, ...]
    boards: tuple[str, ...]  # the empty board, then the board after each move
    winner: str | None  # "X" or "O"; None for a draw


def boards(game: str = "3x3:3") -> st.SearchStrategy[str]:
    """Boards that can arise in play, finished ones too. They shrink towards the empty board."""
    return _boards(parse_game(game))


def open_boards(
    game: str = "3x3:3", player: Literal["X", "O"] | None = None
) -> st.SearchStrategy[str]:
    """Boards on which there is a move to make: for `player`, if that is given."""
    rules = parse_game(game)
    if player not in ("X", "O", None):
        raise BadInput(f"The player is 'X', 'O' or None, not {player!r}.")
    if player == "O" and rules.k == 1:
        raise BadInput(f"O never gets to move in {rules}. Use a larger K.")
    return _open_boards(rules, player)


def whole_games(
    game: str = "3x3:3", *, x: Move | None = None, o: Move | None = None, punish: bool = True
) -> st.SearchStrategy[PlayedGame]:
    """Games played to the end, by the functions `x` and `o`. Hypothesis plays a side left out.

    Against a function it punishes blunders and sets traps, unless `punish` is False. Functions run
    in this process, and an illegal move raises AssertionError.
    """
    rules = parse_game(game)
    drawn: _Player = Punisher(rules) if punish and (x or o) else engine.free_cells
    x_player = _as_player(x, rules) if x else drawn
    o_player = _as_player(o, rules) if o else drawn
    return _whole_games(rules, {"X": x_player, "O": o_player})


def _as_player(move: Move, game: Game) -> _Player:
    if "game" in inspect.signature(move).parameters:
        move = partial(move, game=game)

    def cells_on(board: str) -> Sequence[int]:
        answer: Any = move(board, engine.to_move(board))
        cells = list(answer) if isinstance(answer, set | frozenset) else [answer]
        free = engine.free_cells(board)
        if not cells or not all(_is_whole_number(cell) and cell in free for cell in cells):
            raise AssertionError(f"On {board} it answered {answer!r}, which is no free cell.")
        return sorted(map(int, cells))

    return cells_on


def _is_whole_number(cell: object) -> bool:
    return isinstance(cell, Integral) and not isinstance(cell, bool)


@st.composite
def _whole_games(draw: st.DrawFn, game: Game, players: dict[str, _Player]) -> PlayedGame:
    moves, seen = [], ["." * game.cells]
    while not engine.is_over(seen[-1], game):
        board = seen[-1]
        moves.append(draw(st.sampled_from(players[engine.to_move(board)](board))))
        seen.append(engine.play(board, moves[-1]))
    return PlayedGame(tuple(moves), tuple(seen), engine.winner(seen[-1], game))


@st.composite
def _boards(draw: st.DrawFn, game: Game) -> str:
    board = "." * game.cells
    for _ in range(draw(st.integers(0, game.cells))):
        if engine.is_over(board, game):
            break
        board = engine.play(board, draw(st.sampled_from(engine.free_cells(board))))
    return board


@st.composite
def _open_boards(draw: st.DrawFn, game: Game, player: str | None) -> str:
    """Plays on for a drawn number of moves, and gives the last board that suits."""
    lengths = [length for length in range(game.cells) if player in (None, "XO"[length % 2])]
    board = suitable = "." * game.cells
    for length in range(1, draw(st.sampled_from(lengths)) + 1):
        board = engine.play(board, draw(st.sampled_from(engine.free_cells(board))))
        if engine.is_over(board, game):
            break
        if length in lengths:
            suitable = board
    return suitable
