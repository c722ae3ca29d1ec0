"""Random self-play. All that is kept is the boards of games that a side won."""

from collections import Counter
from random import Random

from ttt import engine
from ttt._formats.learned import MAX_CELLS
from ttt._model.errors import BadInput
from ttt._model.game import Game

MAX_GAMES = 1_000_000


def check_size(game: Game, games: int) -> None:
    if game.cells > MAX_CELLS:
        raise BadInput(
            f"{game} is too large to learn: the limit is {MAX_CELLS} cells. Use a smaller board."
        )
    if not 0 <= games <= MAX_GAMES:
        raise BadInput(f"The number of games must be from 0 to {MAX_GAMES:,}. Change --games.")


def random_game(game: Game, chance: Random) -> tuple[str | None, list[str]]:
    """The winner, and the board after each move."""
    board, boards = "." * game.cells, []
    while free := engine.free_cells(board):
        board = engine.play(board, chance.choice(free))
        boards.append(board)
        if winner := engine.winner(board, game):
            return winner, boards
    return None, boards


class Training:
    """For each side, how often each board has occurred in the games that it won so far."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.played = game, 0
        self.patterns = {side: Counter[str]() for side in "XO"}
        self._chance = Random(str(seed))  # as numbers, -1 and 1 would be one seed

    def play_until(self, games: int) -> None:
        while self.played < games:
            winner, boards = random_game(self.game, self._chance)
            if winner:
                self.patterns[winner].update(boards)
            self.played += 1
