"""The `WxH:K` notation for games. It holds no rules: each check states its own."""

import re
from typing import NamedTuple

from ttt._model.errors import BadInput

MAX_CELLS = 225


class Game(NamedTuple):
    """A board `width` by `height`, on which `k` or more in a row wins."""

    width: int = 3
    height: int = 3
    k: int = 3

    @property
    def cells(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}:{self.k}"


def parse_game(text: str) -> Game:
    number = r"\s*([0-9]{1,9})\s*"
    match = re.fullmatch(f"{number}[xX\u00d7]{number}(?::{number})?", text)
    if not match:
        raise BadInput(f"{text[:40]!r} is not a game. Write WxH:K, such as 3x3:3 or 5x4:4.")
    width, height = int(match[1]), int(match[2])
    game = Game(width, height, int(match[3] or min(width, height)))
    if min(game) < 1:
        raise BadInput(f"{game} is impossible. W, H and K must each be 1 or more.")
    if game.k > max(width, height):
        raise BadInput(f"{game} is impossible: {game.k} in a row do not fit. Use a smaller K.")
    if game.cells > MAX_CELLS:
        raise BadInput(f"{game} is past the limit of {MAX_CELLS} cells. Use a smaller board.")
    return game
