"""A loss comes first, a refuted run ends early, and rolls that give one move may be merged."""

import re

import pytest

from tests.in_memory import MemoryPlayer, first_free, perfect
from tests.verifying.test_programs import as_x, verified
from ttt import engine
from ttt._model.game import Game
from ttt._model.obstacles.of_games import NotWalked, RollsMatterLater, TooManyGames
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._processes import watch
from ttt._processes.watch import Watch
from ttt._report.summary import summary
from ttt._verifying import ending, first_games
from ttt._verifying.detours import REFUTED_ALREADY
from ttt._verifying.run import verify_subject


def blundering_on(*boards):
    def reply(board, *_):
        if board not in boards:
            return perfect(board)
        return max(engine.free_cells(board), key=lambda c: engine.score(engine.play(board, c)))

    return reply


LOSES_IN_7, LOSES_IN_5 = "X...O...X", "....O..XX"


def level(name, reply):
    return MemoryPlayer(reply, menu=(name,), words=(name,))


@pytest.fixture
def no_search(monkeypatch):
    """So that it is the walk which finds each loss."""
    monkeypatch.setattr(first_games, "_FIRST_GAMES", 1)
    monkeypatch.setattr(first_games, "_GAMES_OF_A_SEARCH", 0)


def test_a_loss_in_five_moves_ends_the_run_at_once():
    player = MemoryPlayer(first_free)
    side = verified(player, wants_counts=False, checks=("exhaustive", "games", "z3")).sides["O"]
    assert (side.verdict, len(side.counterexample.moves), side.lines) == ("refuted", 5, None)
    assert [check.status for check in side.checks.values()] == ["refuted", "skipped", "skipped"]
    assert player.starts < 15


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("boards", [[LOSES_IN_7], [LOSES_IN_7, LOSES_IN_5]])
def test_an_early_end_shows_the_loss_that_a_whole_walk_shows(boards):
    early, whole = MemoryPlayer(blundering_on(*boards)), MemoryPlayer(blundering_on(*boards))
    found = verified(early, wants_counts=False).sides["O"].counterexample
    assert found.moves == verified(whole).sides["O"].counterexample.moves
    assert len(found.moves) == 9 - 2 * len(boards)
    assert len(early.boards_played) < len(whole.boards_played) / 2


def test_each_level_is_searched_for_a_loss_before_any_is_walked():
    hard, told = level("Hard", perfect), []
    subject = Subject(EngineLabel("program"), Game(), [hard, level("Easy", first_free)])
    hear = Watch(print, 2000, lambda *_: told.append(hard.copies))
    result = verify_subject(subject, Settings(checks=("exhaustive",), wants_counts=False), hear)
    assert told[0] == 0
    assert [(each.label, each.verdict) for each in result.settings] == [
        ("Hard", "proved"),
        ("Easy", "refuted"),
    ]


def test_a_level_that_there_was_no_time_for_is_never_proved(monkeypatch):
    monkeypatch.setattr(ending, "SECONDS_FOR_THE_REST", -1)
    players = level("Hard", perfect), level("Easy", first_free), level("Never found", perfect)
    result = verified(*players, wants_counts=False)
    hard, _ = result.settings
    assert (hard.verdict, hard.sides["O"].obstacles) == ("inconclusive", (NotWalked(),))
    assert '--count would finish "Hard"' in summary(result)
    assert [each.verdict for each in verified(*players).settings] == ["proved", "refuted"]


@pytest.mark.usefixtures("no_search")
def test_a_shorter_loss_at_another_level_is_found_however_late_it_is(monkeypatch):
    monkeypatch.setattr(ending, "SECONDS_FOR_THE_REST", -1)
    players = level("1", blundering_on(LOSES_IN_7)), level("2", blundering_on(LOSES_IN_5))
    assert len(verified(*players, wants_counts=False).sides["O"].counterexample.moves) == 5


def test_a_label_has_the_words_that_tell_a_setting_from_the_others():
    easy = as_x(first_free, selected=("Easy", "Blue"))
    hard = as_x(perfect, menu=("hard",), words=("Hard",), selected=("Hard", "Blue"))
    assert [each.label for each in verified(easy, hard).settings] == ["Easy", "Hard"]


def test_progress_says_how_far_a_walk_is_and_how_long_is_left(monkeypatch):
    monkeypatch.setattr(watch, "_EVERY_SECONDS", 0)
    monkeypatch.setattr(watch, "_LONGEST_PAUSE", 0)
    monkeypatch.setattr(Watch, "_keep_to_the_limit", lambda _: None)
    told, subject = [], Subject(EngineLabel("program"), Game(), [level("Hard", perfect)])
    verify_subject(subject, Settings(checks=("exhaustive",)), Watch(told.append, 2000))
    form = r"as O after Hard, playing every game: 300 games of about (\d+), about \d+ s left"
    (estimate,) = {int(match[1]) for line in told if (match := re.fullmatch(form, line))}
    assert 0.8 < estimate / 569 < 1.2


def shuffling(board, memory, roll):
    """Perfect, after a shuffle of three cells."""
    roll(3), roll(2)
    return perfect(board)


def with_a_taunt(board, memory, roll):
    """One roll of its second turn makes it lose in its third."""
    is_doomed = memory.get("doomed")
    memory["doomed"] = roll(20) > 15 and board.count("X") == 1
    return first_free(board) if is_doomed else perfect(board)


def test_rolls_that_give_one_move_are_merged_where_games_are_too_many():
    result = verified(as_x(shuffling, forks=False))
    side = result.sides["X"]
    assert (side.verdict, side.scope, side.lines) == ("proved", "positions", (71, 2, 0, 0))
    assert "Rolls that gave the same move were merged" in summary(result)


def test_scope_games_merges_nothing(monkeypatch):
    monkeypatch.setattr("ttt._verifying.game_limits.MOST_GAMES", 10_000)
    side = verified(as_x(shuffling), scope="games").sides["X"]
    assert (side.verdict, side.obstacles) == ("inconclusive", (TooManyGames(),))


@pytest.mark.usefixtures("no_search")
def test_a_merged_roll_that_matters_later_is_no_proof():
    side = verified(as_x(with_a_taunt)).sides["X"]
    assert (side.verdict, type(side.obstacles[0])) == ("refuted", RollsMatterLater)


def test_once_time_is_up_a_detour_of_a_refuted_program_is_left_out(monkeypatch):
    detour = MemoryPlayer(shuffling, menu=("Rules",), is_a_detour=True)
    players = level("1", blundering_on(LOSES_IN_7)), detour
    assert verified(*players, wants_counts=False).left_out == ()
    monkeypatch.setattr(ending, "SECONDS_FOR_THE_REST", -1)
    assert verified(*players, wants_counts=False).left_out == ((("Rules",), REFUTED_ALREADY),)


def test_a_setting_that_plays_as_a_proved_one_is_walked_but_not_checked_twice():
    first, twin = level("1", perfect), level("2", perfect)
    other = level("3", blundering_on(LOSES_IN_7))
    result = verified(first, twin, other, checks=("exhaustive", "games"), games=20)
    assert set(twin.boards_played) == set(first.boards_played)
    assert first.starts - twin.starts >= 20
    shared, own = (each.sides["O"].checks["games"].status for each in result.settings)
    assert shared == "unrefuted"
    assert own in ("refuted", "unrefuted")
