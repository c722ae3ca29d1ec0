"""Every path through the menus is found, in programs that run inside the test."""

import pytest

from tests.program_driver import (
    InProcess,
    counts,
    levels,
    obstacles_before_any_game,
    obstacles_of,
    paths_of,
    play,
)
from tests.program_writer import (
    COUNTS,
    PROVED,
    Style,
    asking,
)
from ttt._model.results import LeftOut
from ttt._subjects.consoles.console import flooded
from ttt._subjects.programs import menus
from ttt._subjects.programs.unplayable import Unplayable
from ttt._verifying.detours import REFUTED_ALREADY


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("weak = input('1) Leicht\\n2) Schwer\\nStufe: ') == '1'", ("1", "2")),
        ("weak = input('easy or hard? ') != 'hard'", None),
        ("weak = input('[E]asy or [H]ard: ').lower() == 'e'", ("e", "H")),
        ("weak = {1: True, 2: False}[int(input('Level: '))]", ("1", "2")),
        ("weak = input('Be gentle? (Y/N) ') == 'y'", ("y", "N")),
    ],
)
def test_each_level_is_verified(question, expected):
    found = levels(play(asking(question)))
    assert sorted(found.values()) == ["proved", "refuted"]
    if expected:
        assert found == {(expected[0],): "refuted", (expected[1],): "proved"}


def test_a_level_that_errs_on_one_board_is_not_taken_for_its_twin():
    source = asking("rare = input('Level (1-2): ') == '2'")
    result = play(source)
    assert result.verdict == "proved"
    assert not result.settings
    result = play(source.replace("if weak", "if rare and board == 'XXO.O....'"))
    assert levels(result) == {("1",): "proved", ("2",): "refuted"}


CHOOSING_A_MARK = """
while (mark := input('X or O? ')).upper() not in ('X', 'O'):
    pass
marks = [{drawn}, 'O' if mark.upper() == 'X' else 'X']
weak = marks[0].islower()"""


def test_a_mark_that_is_drawn_as_it_was_typed_is_tried_in_the_other_case():
    found = levels(play(asking(CHOOSING_A_MARK.format(drawn="mark"))))
    assert found == {("X",): "proved", ("x",): "refuted"}


def test_a_mark_in_the_other_case_may_change_the_programs_own():
    question = CHOOSING_A_MARK.format(drawn="mark").replace("if mark.upper() ==", "if mark ==")
    assert levels(play(asking(question)))[("x",)] == "refuted"


@pytest.mark.full
def test_a_mark_in_the_other_case_that_crashes_at_once_is_not_passed_over():
    source = asking(CHOOSING_A_MARK.format(drawn="mark"), Style())
    source = source.replace("board.index('.') if weak", "1 / 0 if weak")
    assert levels(play(source))[("x",)] == "refuted"


def test_a_limit_on_the_mark_in_the_other_case_is_no_proof(monkeypatch):
    def flood(*_):
        raise flooded()

    monkeypatch.setattr("ttt._subjects.programs.learning.Learner.opening_with", flood)
    side = play(asking(CHOOSING_A_MARK.format(drawn="mark.upper()"))).sides["X"]
    assert (side.verdict, "1 MB" in side.reason) == ("inconclusive", True)


def test_a_mark_that_the_program_puts_in_one_case_adds_no_path():
    paths = paths_of(asking(CHOOSING_A_MARK.format(drawn="mark.upper()")))
    assert paths == [(("X",), "X"), (("O",), "X")]


def test_a_level_behind_a_settings_menu_is_found():
    source = asking("""
while input('1. Play\\n2. Settings\\nChoose: ') != '1':
    weak = input('How hard should it be? (easy/hard) ') == 'easy'""")
    assert levels(play(source)) == {("1",): "proved", ("2", "easy", "1"): "refuted"}


def test_a_detour_is_walked_though_the_game_after_it_looks_the_same():
    source = asking("while input('Play or switch? (p/s) ') == 's': print(rare := not rare)")
    source = "rare = False\n" + source
    assert counts(play(source)) == PROVED
    result = play(source.replace("if weak", "if rare and board == 'XXO.O....'"))
    assert levels(result) == {("p",): "proved", ("s", "p"): "refuted"}


def test_a_detour_is_left_out_with_its_reason_where_there_is_no_proof_anyway():
    result = play(asking("weak = True\nwhile input('Play or help? (p/h) ') == 'h': print('Win!')"))
    assert (result.verdict, result.settings) == ("refuted", ())
    assert LeftOut(("h", "h", "p"), REFUTED_ALREADY) in result.left_out


def test_an_option_that_only_says_so_and_asks_again_is_not_taken_for_a_refusal():
    source = asking("""
while (answer := input('1. Play\\n2. Easy mode\\nChoose: ')) != '1':
    weak = weak or answer == '2'
    print('Easy it is.' if answer == '2' else 'No such choice.')""")
    assert levels(play(source)) == {("1",): "proved", ("2", "1"): "refuted"}


def test_a_game_that_cannot_be_read_is_not_explored_as_a_menu():
    screen = InProcess("""
taken = []
while len(taken) < 5:
    cell = input(f'Taken: {taken}\\nSquare (0-8): ')
    taken += [cell] if cell in list('012345678') and cell not in taken else []""")
    with pytest.raises(Unplayable, match="no 3x3 board"):
        play(screen)
    assert screen.starts < 150


def test_an_answer_that_quits_is_left_out_and_one_that_crashes_is_an_obstacle():
    source = asking("{'1': int, '2': exit}.get(input('1. Play\\n2. Quit\\nChoice: '), int)()")
    source = "from sys import exit\n" + source
    stops = LeftOut(("2",), "it is no game against the computer: the program stops")
    assert play(source).left_out == (stops,)
    obstacles = obstacles_before_any_game(source.replace("'2': exit", "'2': lambda: 1 / 0"))
    assert "after '2', it crashes: ZeroDivisionError" in obstacles[0]


@pytest.mark.full
def test_levels_hold_both_sides_and_the_worst_stands_for_all():
    source = asking("weak = input('Level (1-2): ') == '1'", Style(starter="asks"))
    level = "weak = False\nweak = input('Level (1-2): ') == '1'\n"
    result = play(level + source.replace(level, ""))
    assert levels(result) == {("1",): "refuted", ("2",): "proved"}
    assert counts(result) == COUNTS["first-free"]
    assert counts(result.settings[1]) == COUNTS["minimax"]


def test_menu_names_one_way_and_the_rest_is_found_by_trial():
    source = asking("weak = input('Password: ') != 'open sesame'.title(); input('Press Enter')")
    assert play(source).verdict == "refuted"
    assert counts(play(source, menu=["Open Sesame"])) == PROVED


def test_nonsense_is_not_held_against_a_menu_that_offers_its_answers():
    assert counts(play(asking("weak = input('X or O? ') not in ('X', 'O')"))) == PROVED


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            "while (level := input('Level (hard/expert)? ')) not in ('hard', 'expert', ''): pass\n"
            "weak = not level",
            "",
        ),
        (
            "print('Beginners may say gentle.\\n\\nHello.\\nWell.\\nNow.')\n"
            "weak = input('Ready? ') == 'gentle'",
            "gentle",
        ),
    ],
    ids=["Enter alone", "a word in the greeting"],
)
def test_a_level_that_is_not_among_the_options_is_found(question, answer):
    assert levels(play(asking(question)))[answer,] == "refuted"


def test_some_of_the_numbers_that_a_menu_takes_prove_nothing_of_the_rest():
    source = asking("weak = int(input('How old are you? ')) == 11")
    side = play(source).sides["X"]
    assert (side.verdict, "takes more numbers" in side.reason) == ("inconclusive", True)
    assert play(source, menu=["30"]).verdict == "proved"


def test_a_roll_that_leads_to_no_game_rules_out_a_proof():
    result = play(asking("if random.choice([0, 0, 1]): raise SystemExit"))
    assert result.verdict == "inconclusive"
    assert "one outcome led to no game" in result.sides["X"].reason


def test_a_roll_before_the_game_that_shows_only_later_is_followed():
    assert play(asking("weak = random.choice(range(12)) == 7")).verdict == "refuted"


def test_rolls_in_the_menus_that_are_too_many_are_sampled():
    side = play(asking("weak = random.choice(range(900)) % 2")).sides["X"]
    assert (side.verdict, "TooManyGames" in obstacles_of(side)) == ("refuted", True)


@pytest.mark.parametrize("limit", ["MOST_MENUS", "MOST_ANSWERS"])
def test_menus_past_a_limit_rule_out_a_proof(monkeypatch, limit):
    monkeypatch.setattr(menus, limit, {"MOST_MENUS": 3, "MOST_ANSWERS": 2}[limit])
    source = asking("""
if input('Straight in? (y/n) ') == 'n':
    input('Press Enter for the rules of the game'); input('Press Enter for a short history')""")
    assert "Not every way through its menus" in play(source).sides["X"].reason


def test_a_level_whose_game_breaks_the_rules_rules_out_a_proof():
    source = asking("brief = input('Level (1-2): ') == '1'", Style())
    source = source.replace(
        "def ask(board):",
        "def ask(board):\n    if brief and board.count('.') < 8: raise SystemExit",
    )
    assert "did not fit the rules" in obstacles_before_any_game(source)[0]
    with pytest.raises(Unplayable, match="could not follow a whole game"):
        play(source, menu=["1"])


def test_a_level_that_always_crashes_is_refuted():
    source = asking("broken = input('Level (1-2): ') == '2'", Style()).replace(
        "if weak", "if broken and 1 / 0"
    )
    result = play(source)
    assert levels(result) == {("1",): "proved", ("2",): "refuted"}
    assert "ZeroDivisionError" in result.sides["O"].counterexample.detail
