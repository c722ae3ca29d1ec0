"""What is worth knowing about a whole program, and never changes its verdict."""

from collections.abc import Sequence

from ttt._boards import boards_along
from ttt._model.results import Note
from ttt._model.text import one_line
from ttt._programs.findings import Findings, Moves
from ttt._programs.live_game import EMPTY_BOARD, LiveGame


def _board_after(moves: Moves) -> str:
    return boards_along(EMPTY_BOARD, moves)[-1]


def _last_line(error: str) -> str:
    return one_line(error.strip().rpartition("\n")[2])


def of_games(findings: Findings) -> list[Note]:
    notes = []
    if findings.crash_after_end:
        moves, error = findings.crash_after_end
        text = f"It crashes after a game is over: {_last_line(error)}"
        notes.append(Note("crash-after-the-end", text, _board_after(moves)))
    if findings.inferred:
        text = (
            "It stops some games without showing its last move. "
            "ttt took that to be a move that ends the game."
        )
        notes.append(Note("last-move-not-shown", text, _board_after(findings.inferred)))
    return notes


def plays_on(board: str) -> Note:
    return Note("plays-on", "It takes another move after the game is over.", board)


def second_games_held(games: int) -> Note:
    text = f"It offers another game. ttt played {games} second games, and it lost none."
    return Note("second-games", text, "")


def loses_as_the_other_side(game: LiveGame) -> Note:
    moves = " ".join(map(str, game.moves))
    text = f"In a later game it plays as {game.side}, and can be beaten: {moves}."
    return Note("second-game-lost", text, game.board)


def crash_in_menu(menu: Sequence[str], error: str) -> Note:
    text = f"It crashes after the answers {', '.join(map(repr, menu))}: {_last_line(error)}"
    return Note("crash-in-a-menu", text, "")


def left_out(menu: Sequence[str]) -> Note:
    text = (
        f"Detours that seemed to change nothing, such as {', '.join(map(repr, menu))}, were left "
        "out, since the program has no proof anyway. To check one, name it with --menu."
    )
    return Note("detours-left-out", text, "")
