"""The page about a certificate: each side's main line, and the leaf that it ends in."""

from typing import NamedTuple

from ttt import certificate
from ttt._boards import boards_along
from ttt._model.game import Game
from ttt._players.solver.grid import grid_of
from ttt._report.pages.rendering import render


class MainLine(NamedTuple):
    moves: list[int]
    board: str  # after them
    leaf: int
    pairs: list[list[int]]


def main_line(proof: certificate.Certificate, side: str) -> MainLine:
    """Follows each node's first step, which answers the move that the solver feared most."""
    opening, number = proof.openings[side]
    moves = [] if opening is None else [opening]
    fitting = {"+": side, ".": ".", "-": "XO."}
    while True:
        (pattern, reason, items), board = proof.nodes[number], boards_along(proof.start, moves)[-1]
        mirror = next(
            cells
            for cells in grid_of(Game(*proof.game)).mirrors
            if all(board[cell] in fitting[sign] for cell, sign in zip(cells, pattern, strict=True))
        )
        on_this_board = [[mirror[cell] for cell in item[:2]] for item in items]
        if reason != "replies":
            return MainLine(moves, board, number, on_this_board)
        moves, number = moves + on_this_board[0], items[0][2]


def certificate_page(proof: certificate.Certificate) -> str:
    lines = {side: main_line(proof, side) for side in certificate.sides(proof)}
    return render("certificate", proof=proof, game=Game(*proof.game), lines=lines)
