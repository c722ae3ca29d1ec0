"""The verifier on programs that run in memory: levels, detours, replays and later games."""

import pytest

from tests.in_memory import MemoryPlayer, first_free, perfect
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort, Unenumerated
from ttt._model.obstacles.of_games import (
    FailureInDoubt,
    LaterLossNotRepeated,
    PlayedDifferently,
    TooManyGames,
)
from ttt._model.results import EngineLabel, LeftOut
from ttt._model.settings import Settings
from ttt._model.strategy import Answer
from ttt._model.subject import Subject, Turn
from ttt._processes.watch import Watch
from ttt._verifying.detours import CHANGED_NOTHING, REFUTED_ALREADY
from ttt._verifying.run import verify_subject


class Clock(Unenumerated):
    pass


def verified(*players, checks=("exhaustive",), **settings):
    subject = Subject(EngineLabel("program"), Game(), players)
    result = verify_subject(subject, Settings(checks=checks, **settings), Watch(print, 2000))
    assert not any(player.open_games for player in players)
    return result


def as_x(reply, **how):
    return MemoryPlayer(reply, "X", **how)


def outcome(reply, **how):
    side = verified(as_x(reply), **how).sides["X"]
    return side.verdict, [type(obstacle) for obstacle in side.obstacles]


def test_a_perfect_program_is_proved_by_two_checks_and_tested_by_the_third():
    result = verified(as_x(perfect), checks=("exhaustive", "games", "z3"), games=20)
    side = result.sides["X"]
    assert (side.verdict, side.lines, side.scope) == ("proved", (71, 2, 0, 0), "games")
    assert [check.status for check in side.checks.values()] == ["proved", "unrefuted", "proved"]
    assert [note.kind for note in result.notes] == ["side-not-offered"]


@pytest.mark.parametrize("check", ["exhaustive", "games", "z3"])
def test_each_check_refutes_a_weak_program(check):
    side = verified(MemoryPlayer(first_free), checks=(check,)).sides["O"]
    assert (side.verdict, side.checks[check].status) == ("refuted", "refuted")


def test_a_side_that_is_not_offered_cannot_be_asked_for():
    with pytest.raises(BadInput, match="always moves first, so it is never O"):
        verified(as_x(perfect), side="O")


def test_a_rare_roll_that_is_remembered_is_found():
    def has_moods(board, memory, roll):
        if "is_sloppy" not in memory:
            memory["is_sloppy"] = roll(12) == 5
        return (first_free if memory["is_sloppy"] else perfect)(board)

    failure = verified(as_x(has_moods)).sides["X"].counterexample
    assert (failure.kind, failure.draws[0]) == ("loss", "5")


def test_a_loss_that_real_play_does_not_repeat_refutes_nothing():
    def reply(board, memory, roll):
        return (perfect if memory["real"] else first_free)(board)

    assert outcome(reply) == ("inconclusive", [PlayedDifferently])


def test_a_proof_needs_real_play_to_agree():
    def reply(board, memory, roll):
        return 8 if memory["real"] and board == "." * 9 else perfect(board)

    assert outcome(reply) == ("inconclusive", [PlayedDifferently])


def test_a_loss_that_may_be_ttts_doing_refutes_nothing():
    def reply(board, memory, roll):
        return Turn(Answer((first_free(board),), excuse=CutShort("a stand-in")))

    assert outcome(reply) == ("inconclusive", [FailureInDoubt])


@pytest.mark.parametrize(("move", "verdict"), [(perfect, "inconclusive"), (first_free, "refuted")])
def test_chance_that_is_not_enumerated_rules_out_a_proof_but_not_a_loss(move, verdict):
    def reply(board, memory, roll):
        return Turn(Answer((move(board),), unenumerated=Clock()))

    assert outcome(reply, checks=("exhaustive", "games", "z3")) == (verdict, [Clock])


def test_too_many_games_are_an_obstacle():
    def reply(board, memory, roll):
        roll(1000)
        return perfect(board)

    assert outcome(reply) == ("inconclusive", [TooManyGames])


def test_a_time_out_is_an_obstacle():
    def reply(board, memory, roll):
        if board == "X.......O":
            raise GaveUp("No answer.")
        return perfect(board)

    assert outcome(reply) == ("inconclusive", [CutShort])


def test_a_program_that_loses_a_later_game_is_refuted():
    def tires(board, memory, roll):
        return (perfect if memory["game"] < 4 else first_free)(board)

    side = verified(as_x(tires)).sides["X"]
    assert (side.verdict, side.counterexample.earlier_games >= 3) == ("refuted", True)


def test_a_fault_in_a_later_game_is_told_but_is_outside_the_claim():
    def cheats(board, memory, roll):
        return 0 if memory["game"] == 2 else perfect(board)

    side = verified(as_x(cheats)).sides["X"]
    assert (side.verdict, [note.kind for note in side.notes]) == ("proved", ["later-game-fault"])


def test_a_later_loss_that_real_play_does_not_repeat_is_an_obstacle():
    def tires(board, memory, roll):
        return (perfect if memory["game"] == 1 or memory["real"] else first_free)(board)

    assert outcome(tires) == ("inconclusive", [LaterLossNotRepeated])


def test_each_level_gets_its_own_verdict_and_the_worst_is_the_programs():
    result = verified(as_x(perfect, menu=("hard",)), as_x(first_free, menu=("easy",)))
    levels = {choice.menu: choice.verdict for choice in result.settings}
    assert (result.verdict, levels) == ("refuted", {("hard",): "proved", ("easy",): "refuted"})


def test_menu_answers_that_play_alike_are_each_walked_and_shown_as_one():
    players = [as_x(perfect, menu=("hard", name)) for name in ("red", "blue")]
    result = verified(*players)
    assert (result.verdict, result.settings) == ("proved", ())
    assert result.menus == (("hard", "red"), ("hard", "blue"))
    assert len(players[0].boards_played) == len(players[1].boards_played)


def test_a_detour_is_walked_unless_the_run_is_refuted_already():
    detour = {"menu": ("?",), "is_a_detour": True}
    assert verified(as_x(first_free, **detour), as_x(perfect)).verdict == "refuted"
    result = verified(as_x(first_free, **detour), as_x(first_free))
    assert result.left_out == (LeftOut(("?",), REFUTED_ALREADY),)


def test_a_control_that_changes_nothing_is_left_out_only_if_its_games_agree():
    def differs_late(board, memory, roll):
        return board.rindex(".") if board.count(".") == 3 else perfect(board)

    control = {"menu": ("Reset",), "is_a_detour": True, "same_screen_as": ()}
    result = verified(as_x(perfect), as_x(perfect, **control))
    assert (result.verdict, result.left_out) == ("proved", (LeftOut(("Reset",), CHANGED_NOTHING),))
    result = verified(as_x(perfect), as_x(differs_late, **control))
    assert (result.verdict, result.left_out) == ("refuted", ())
