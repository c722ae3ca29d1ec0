"""The walk, chance and later games, against programs that run inside the test."""

import pytest

from tests.program_driver import (
    InProcess,
    counts,
    levels,
    notes_of,
    obstacles_of,
    play,
)
from tests.program_writer import (
    BEST,
    PROVED,
    RARE,
    STARTS,
    Style,
    asking,
    with_engine,
)
from ttt._model.results import CHECKS


class DifferentForReal(InProcess):
    """Its faithful sessions run another program than its quick ones."""

    def __init__(self, quick, faithful):
        super().__init__(quick)
        self._faithful = InProcess(faithful)

    def start(self, script, keypad=None, faithful=False):
        return self._faithful.start(script) if faithful else super().start(script)


def test_all_three_checks_prove_a_perfect_program():
    side = play(STARTS.source, checks=CHECKS).sides["X"]
    assert (side.verdict, side.through, side.positions) == ("proved", "program", 81)
    assert [check.status for check in side.checks.values()] == ["proved", "unrefuted", "proved"]
    assert side.strategy["........."].cells == (0,)


def test_all_three_checks_find_one_blunder_and_it_is_told_at_once():
    told = []
    source = with_engine(f"8 if {RARE} else {BEST}")
    side = play(source, checks=CHECKS, on_failure=lambda *each: told.append(each)).sides["X"]
    assert {check.status for check in side.checks.values()} == {"refuted"}
    assert side.counterexample.moves == (0, 4, 1, 2, 8, 6)
    assert [step.action for step in side.counterexample.transcript] == ["", "5", "3", "7"]
    assert ("X", side.counterexample.moves) in {(mark, failure.moves) for mark, failure in told}


def test_random_games_alone_prove_nothing():
    side = play(STARTS.source, checks=("games",), games=5).sides["X"]
    assert (side.verdict, obstacles_of(side)) == ("inconclusive", {"NoCompleteCheck"})


def test_jobs_change_no_count():
    source = STARTS._replace(engine="first-free").source
    assert play(source, jobs=3).sides["X"][:3] == play(source, jobs=1).sides["X"][:3]


def test_a_program_that_remembers_is_proved_with_its_own_count():
    remembering = (
        "(max if history[-1] % 2 else min)(c for c in engine.free_cells(board) "
        "if -engine.score(engine.play(board, c)) >= min(engine.score(board), 1))"
    )
    source = with_engine(remembering).replace("return cell", "history.append(cell); return cell")
    side = play(f"history = [0]\n{source}", checks=CHECKS).sides["X"]
    assert side.verdict == "proved"
    assert any(len(answer.cells) > 1 for answer in side.strategy.values())


def test_rolls_are_enumerated_and_a_line_is_counted_once():
    assert counts(play(with_engine(f"random.choice([{BEST}] * 2)"))) == PROVED
    rarely = with_engine(f"8 if {RARE} and random.choice(range(50)) == 31 else {BEST}")
    assert "31" in play(rarely).sides["X"].counterexample.draws


def test_a_program_that_tosses_for_the_start_is_proved_by_every_check():
    result = play(Style(starter="random").source, checks=CHECKS, side="X")
    assert (result.verdict, counts(result)) == ("proved", PROVED)


def test_marks_that_are_dealt_at_random_are_read_in_a_replay():
    source = asking("if weak := random.choice([False, True]): marks.reverse()")
    failure = play(source).sides["X"].counterexample
    assert (failure.kind, failure.draws[0]) == ("loss", "1")


def test_a_random_player_is_refuted_without_playing_all_its_games():
    side = play(with_engine("random.choice(engine.free_cells(board))")).sides["X"]
    assert (side.verdict, side.lines, len(side.counterexample.moves)) == ("refuted", None, 6)


@pytest.mark.parametrize(
    ("source", "obstacle"),
    [
        (with_engine(f"random.choice(range(20_000)) * 0 + {BEST}"), "TooManyRollsInTurn"),
        (with_engine(f"START % 4 // 3 * 8 if board == '.' * 9 else {BEST}"), "PlayedDifferently"),
        (
            with_engine(f"[4, 6][START % 2] if board == 'XO.......' else {BEST}"),
            "PlayedDifferently",
        ),
        (with_engine(f"random.choice([{BEST}] * (2 + START % 2))"), "RolledDifferently"),
    ],
    ids=["capped", "opening changes", "reply changes", "rolls change"],
)
def test_what_cannot_be_enumerated_is_never_proved(source, obstacle):
    side = play(source).sides["X"]
    assert (side.verdict, side.lines, side.strategy) == ("inconclusive", None, None)
    assert obstacle in obstacles_of(side)


@pytest.mark.parametrize("quick", ["minimax", "first-free"], ids=["a proof", "a loss"])
def test_what_real_play_does_not_repeat_counts_for_nothing(quick):
    faithful = with_engine(f"4 if board == '.' * 9 else {BEST}")
    side = play(DifferentForReal(with_engine(quick), faithful)).sides["X"]
    assert (side.verdict, obstacles_of(side)) == ("inconclusive", {"PlayedDifferently"})


def test_a_level_that_walks_like_its_twin_is_still_played_again():
    source = asking("odd = input('Level (1-2): ') == '2'")
    faithful = source.replace("board.index('.') if weak", "4 if odd and board == '.' * 9")
    result = play(DifferentForReal(source, faithful))
    assert levels(result) == {("1",): "proved", ("2",): "inconclusive"}


@pytest.mark.parametrize("imitates_input", [False, True])
def test_where_input_is_imitated_every_loss_must_repeat(imitates_input):
    blunders = f"8 if {RARE} else board.index('.') if board == 'X.......O' else {BEST}"
    screen = DifferentForReal(with_engine(blunders), with_engine(blunders))
    screen.imitates_input = imitates_input
    lost = play(screen).sides["X"].lines.loss
    real_games = screen._faithful.starts
    assert lost > 1
    assert (real_games >= 9 + lost) == imitates_input


def test_a_limit_is_no_proof(monkeypatch):
    monkeypatch.setattr("ttt._verifying.game_limits.MOST_GAMES", 50)
    side = play(STARTS.source).sides["X"]
    assert (side.verdict, obstacles_of(side)) == ("inconclusive", {"TooManyGames"})


def test_what_it_does_after_the_end_gets_a_note_and_keeps_its_verdict():
    crashing = play(STARTS.source + "1 / 0")
    assert (counts(crashing), crashing.verdict) == (PROVED, "proved")
    assert "crash-after-the-end" in notes_of(crashing)
    playing_on = play(STARTS.source.replace("not engine.is_over(board)", "'.' in board"))
    assert (counts(playing_on), playing_on.verdict) == (PROVED, "proved")
    assert playing_on.claims["ends-on-time"].verdict == "refuted"


def test_second_games_are_played(monkeypatch):
    monkeypatch.setattr("ttt._verifying.later_games.MOST_GAMES", 8)
    source = STARTS._replace(offers_another=True, menus=("mark",))
    assert "second-games" in notes_of(play(source.source))
    tiring = source._replace(engine=f"board.index('.') if games else {BEST}").source
    result = play("games = []\n" + tiring.replace("print('Game over.')", "games.append(1)"))
    assert result.sides["X"].counterexample.earlier_games >= 1


def test_a_program_that_goes_easy_after_three_games_is_found_out():
    source = STARTS._replace(
        offers_another=True, engine=f"board.index('.') if len(games) >= 3 else {BEST}"
    ).source
    result = play("games = []\n" + source.replace("print('Game over.')", "games.append(1)"))
    assert result.sides["X"].counterexample.earlier_games >= 3


def test_a_second_game_lost_as_the_other_side_refutes_it():
    source = STARTS._replace(
        offers_another=True, engine=f"{BEST} if program_starts else board.index('.')"
    ).source
    result = play(source.replace(": play()", ": program_starts = False; play()"))
    assert result.sides["X"].counterexample.earlier_games >= 1
