"""The learner, against programs that run inside the test."""

from contextlib import closing

import pytest
from hypothesis import example, given, settings

from tests.program_driver import InProcess, counts, play
from tests.program_writer import COUNTS, Style, styles
from ttt._subjects.programs import menus
from ttt._subjects.consoles.console import flooded
from ttt._subjects.programs.findings import Findings
from ttt._subjects.programs.menus import Menus
from ttt._subjects.programs.runs import Runs
from ttt._subjects.programs.sampling import repeat, scout
from ttt._subjects.programs.unplayable import NeverAsks, Unplayable

STARTS = Style(starter="program")  # as X it has only 73 lines
PROVED = {"X": COUNTS["minimax"]["X"]}


def asking(question, style=STARTS):
    """The program asks this first. It plays badly if that sets `weak`."""
    engine = "board.index('.') if weak else engine.move(board, engine.to_move(board))"
    source = style._replace(engine=engine).source
    return source.replace("\nplay()", f"\nweak = False\n{question}\nplay()")


def ways_of(source):
    with closing(InProcess(source)) as screen, Runs(screen) as runs:
        return [(way.menu, way.side) for way in menus.Menus(runs, lambda: None).explore()]


def levels(result):
    return {choice.menu: choice.verdict for choice in result.settings}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(styles)
@example(Style(layout="long labels", empty="dot", keys="two prompts", menus=("pause",)))
@example(Style(layout="one line"))
@example(Style(layout="one line", starter="program"))
@example(Style(layout="spaces", empty="keycap", marks="emoji"))
def test_every_style_is_learned_and_its_games_obey_the_rules(style):
    with closing(InProcess(style.source)) as screen, Runs(screen) as runs:
        ways = menus.Menus(runs, lambda: None).explore()
        assert {way.side for way in ways} == set(style.counts)
        for way in ways:
            findings = Findings(way.side)
            scout(runs, way.openings, findings)
            assert not any([way.obstacles, findings.obstacles, findings.faults])
            assert bool(findings.failures()) == (style.engine == "first-free")


@settings(max_examples=3, derandomize=True, deadline=None)
@given(styles)
def test_each_style_gets_its_counts(style):
    assert counts(play(style.source)) == style.counts


@pytest.mark.full
@settings(max_examples=40, derandomize=True, deadline=None)
@given(styles)
def test_many_more_styles_get_their_counts(style):
    assert counts(play(style.source)) == style.counts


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


def test_a_mark_that_the_program_puts_in_one_case_adds_no_way():
    ways = ways_of(asking(CHOOSING_A_MARK.format(drawn="mark.upper()")))
    assert ways == [(("X",), "X"), (("O",), "X")]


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


def test_a_detour_is_left_out_with_a_note_where_there_is_no_proof_anyway():
    result = play(asking("weak = True\nwhile input('Play or help? (p/h) ') == 'h': print('Win!')"))
    assert (result.verdict, result.settings) == ("refuted", ())
    assert "'h', 'p', were left out" in result.notes[-1].text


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
    with closing(screen), Runs(screen) as runs:
        assert Menus(runs, lambda: None).explore() == []
    assert screen.starts < 150


def test_a_level_that_walks_like_its_twin_is_still_played_again(monkeypatch):
    def repeat_only_level_1(runs, game):
        return repeat(runs, game) if game.opening.route[1].action == "1" else None

    monkeypatch.setattr("ttt._verifying.program_side.repeat", repeat_only_level_1)
    monkeypatch.setattr("ttt._verifying.program_failures._LONG_HUNT", 5)
    result = play(asking("input('Level (1-2): ')"))
    assert levels(result) == {("1",): "proved", ("2",): "inconclusive"}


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


@pytest.mark.parametrize("place", ["board = engine.play(board, choose(board))", "show(board); pri"])
def test_a_pause_around_the_reply_is_got_past(place):
    source = Style(shows_both_moves=True).source
    if place.startswith("board"):
        source = source.replace(place, f"{place}; show(board); input('Press Enter')")
    else:
        source = source.replace("print('Thinking...')", "input('Press Enter')")
    assert counts(play(source)) == {"O": COUNTS["minimax"]["O"]}


def test_a_second_person_whose_move_may_be_left_blank_is_no_computer():
    second_person = "int(input('O, your move: ') or board.index('.') + 1) - 1"
    assert ways_of(Style(shows_both_moves=True, engine=second_person).source) == []


def test_a_level_whose_move_may_be_typed_or_left_to_it_rules_out_a_proof_of_the_rest():
    typed_or_weak = "int(input('Enter, or a move for me: ') or board.index('.') + 1) - 1"
    engine = f"{typed_or_weak} if weak else engine.move(board, 'O')"
    menu = "\nweak = input('1. Hard\\n2. Coach\\nChoice: ') == '2'\nplay()"
    source = Style(shows_both_moves=True, engine=engine).source.replace("\nplay()", menu)
    side = play(source).sides["O"]
    assert side.verdict == "inconclusive"
    assert "after '2' may be against a person or against the computer" in side.reason
    assert play(source, menu=["1"]).verdict == "proved"


BROKEN_LEVEL = """
    while weak and not engine.is_over(board):
        show(board)
        cell = ask(board)
        board = board[:cell] + 'X' + board[cell + 1:]
        board = {}
    while not engine.is_over(board):"""


@pytest.mark.parametrize("easy", ["1", "2"])
@pytest.mark.parametrize("fault", ["undefined", "board"], ids=["a crash", "no move"])
def test_a_level_that_fails_at_its_first_move_rules_out_a_proof_of_the_rest(easy, fault):
    menu = f"\nweak = input('1. One\\n2. Two\\nChoice: ') == '{easy}'\nplay()"
    source = Style().source.replace("\nplay()", menu)
    source = source.replace("'Your move", "('Easy' if weak else 'Hard') + ': Your move")
    source = source.replace("    while not engine.is_over(board):", BROKEN_LEVEL.format(fault))
    side = play(source).sides["O"]
    assert (side.verdict, "failed at the first move" in side.reason) == ("inconclusive", True)


def test_a_first_move_that_is_told_only_in_words_is_no_double_move():
    menu = "\nprogram_starts = input('Shall I start? (y/n) ') == 'y'\nplay()"
    source = Style().source.replace("\nplay()", menu)
    hidden = "show(board if board.count('.') < 8 else '.' * 9)\n            board"
    source = source.replace("show(board)\n            board", hidden)
    assert play(source).verdict == "inconclusive"


def test_keys_are_read_from_a_printed_key_and_a_board_from_one_line():
    source = STARTS._replace(layout="lists").source.replace(
        "[print(row) for row in rows]", "print(cells)"
    )
    source = source.replace("int(input('Your move (1-9): ')) - 1", "'rtyfghvbn'.index(input('? '))")
    source = source.replace("program_starts = True", "")
    assert ways_of("print('r | t | y\\nf | g | h\\nv | b | n')\n" + source) == [((), "O")]


def test_keys_are_read_from_a_list_of_names():
    names = [
        f"{row} {column}" for row in ("up", "mid", "down") for column in ("west", "hub", "east")
    ]
    source = Style().source.replace(
        "int(input('Your move (1-9): ')) - 1", f"{names}.index(input())"
    )
    assert ways_of(f"print('Squares: {', '.join(names)}.')\n{source}") == [((), "O")]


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
    assert "did not fit the rules" in play(source).sides["O"].reason
    with pytest.raises(Unplayable, match="could not follow a whole game"):
        play(source, menu=["1"])


def test_a_level_that_always_crashes_is_refuted():
    source = asking("broken = input('Level (1-2): ') == '2'", Style()).replace(
        "if weak", "if broken and 1 / 0"
    )
    result = play(source)
    assert levels(result) == {("1",): "proved", ("2",): "refuted"}
    assert "ZeroDivisionError" in result.sides["O"].counterexample.detail


FOUR_BY_FOUR = """
board = ['.'] * 16
while True:
    for top in range(0, 16, 4):
        print(' '.join(board[top:top + 4]))
    row, column = map(int, input('Your row and column: ').split())
    board[row * 4 + column] = 'X'
    board[next(cell for cell in (0, 1, 2, 4, 5, 6, 8, 9, 10) if board[cell] == '.')] = 'O'
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (Style().source.replace("False, False", "False, True"), "no computer player(?s:.*)X"),
        ("while True: print('You said', input('Say: '))", "no 3x3 board(?s:.*)You said 5"),
        (FOUR_BY_FOUR, "cannot be played"),
        ("raw_input('Move: ')", "Python 2.*--program --cmd"),
        ("import no_such_module", "crashed before a game began(?s:.*)no_such_module"),
    ],
)
def test_what_cannot_be_played_is_refused_with_what_came_back(source, words):
    with pytest.raises(Unplayable, match=words):
        play(source)


def test_a_script_that_never_asks_is_told_apart():
    with pytest.raises(NeverAsks):
        play("print('Hello')")


@pytest.mark.parametrize(
    "drawn",
    [
        "board[0::3] + board[1::3] + board[2::3]",
        "'XXOOO.OX.' if board == 'XXO.O.OX.' else board",
        "'OXO.O..X.' if board == 'XXO.O.OX.' else board",
    ],
    ids=["a reply and a taken cell", "two replies", "a taken cell and no reply"],
)
def test_a_last_board_that_is_drawn_wrongly_is_no_illegal_move(drawn):
    ending = "show(board)\n    print('Game over.')"
    source = Style().source.replace(ending, f"show({drawn})")
    assert play(source).verdict == "inconclusive"
