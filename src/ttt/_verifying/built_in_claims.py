"""The claims about moves that ttt can judge by their names alone."""

from ttt import claims, engine
from ttt._model.claims import BEATABLE, NEVER_LOSES, Claim
from ttt._model.game import Game


def built_in(name: str, game: Game) -> Claim | None:
    if judge := claims.BY_NAME.get(name):
        return Claim(name, lambda board, cell: judge(board, engine.to_move(board), cell, game))
    return {NEVER_LOSES.name: NEVER_LOSES, BEATABLE.name: BEATABLE}.get(name)
