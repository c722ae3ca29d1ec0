"""Small games, and records of every kind for them, for Hypothesis to draw."""

from hypothesis import strategies as st

from ttt import engine
from ttt._model.game import Game
from ttt._model.strategy import Answer, Fault, Strategy

SMALL_GAMES = [
    Game(width, height, k)
    for width in range(1, 7)
    for height in range(1, 7)
    for k in range(1, max(width, height) + 1)
    if width * height <= 6
]
FLAWS = ["any free cell", "any cell", "no cell", "a crash", "a missing board"]


@st.composite
def records(draw, games=SMALL_GAMES):
    """Sets of sound moves, but for a flaw of one kind on some boards, or on none."""
    game, side = draw(st.sampled_from(games)), draw(st.sampled_from("XO"))
    flaw = draw(st.sampled_from([None, *FLAWS]))
    chance = draw(st.randoms(use_true_random=True))
    answers, seen = {}, set()

    def visit(board):
        if board in seen or engine.is_over(board, game):
            return
        seen.add(board)
        cells = free = engine.free_cells(board)
        if engine.to_move(board) == side:
            answer = _answer(board, game, flaw if chance.random() < 0.2 else None, chance)
            if answer is None:
                return
            answers[board] = answer
            cells = [cell for cell in answer.cells if cell in free]
        for cell in cells:
            visit(engine.play(board, cell))

    visit("." * game.cells)
    return Strategy(game, side, answers.items())


def _answer(board, game, flaw, chance):
    free = engine.free_cells(board)
    sound = [cell for cell in free if engine.score(engine.play(board, cell), game) <= 0]
    offered = {"any free cell": free, "any cell": range(game.cells)}.get(flaw, sound or free)
    cells = tuple(sorted(set(chance.choices(offered, k=2))))
    flawed = {
        "no cell": Answer(()),
        "a crash": Answer(cells, Fault("crash", "boom")),
        "a missing board": None,
    }
    return flawed.get(flaw, Answer(cells))
