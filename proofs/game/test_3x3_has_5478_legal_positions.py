"""3x3 has exactly 5,478 legal positions, and 958 of them are finished."""

from proofs.theory.play import any_play, board_in
from proofs.theory.prover import Prover, every_position
from proofs.theory.rules import CLASSIC, PLAY_ON_AFTER_A_WIN, board_from, marks_on
from ttt import engine
from ttt._boards import legal_boards

GAME = CLASSIC.game
METHOD = "enumerate the models"


def none_of(boards):
    template = "(assert (not (and (= x {}) (= o {}))))\n"
    return "".join(template.format(*marks_on(board)) for board in sorted(boards))


def boards_found(log, name, script):
    boards = {board_from(GAME, x, o) for x, o in every_position(script)}
    question = f"Z3 listed {len(boards):,} {name} positions, a model each. Is there another?"
    assert Prover(log, METHOD).find(f"another-{name}", question, script + none_of(boards)) is None
    return boards


def test_legal_positions(log):
    boards = boards_found(log, "legal", any_play(CLASSIC))
    assert len(boards) == 5478
    assert boards == set(legal_boards(GAME))
    log.say("Witness: they are the very boards that ttt.engine's rules reach.")


def test_finished_positions(log):
    boards = boards_found(log, "finished", any_play(CLASSIC) + "(assert (over x o))\n")
    assert len(boards) == 958
    assert boards == set(filter(engine.is_over, legal_boards(GAME)))
    log.say("Witness: they are the very boards on which ttt.engine ends the game.")


def test_fails_if_play_goes_on_after_a_win(log):
    question = "Broken rule: if play goes on after a win, is there a position beyond the 5,478?"
    script = any_play(PLAY_ON_AFTER_A_WIN) + none_of(legal_boards(GAME))
    model = Prover(log, METHOD).find("broken-play-on", question, script)
    assert model is not None
    log.say(f"One is {board_in(GAME, model)}.")
