"""Finding the keys, the board and the marks of programs that run inside the test."""

import pytest
from hypothesis import Phase, example, given, settings

from tests.program_driver import (
    InProcess,
    counts,
    obstacles_before_any_game,
    opened,
    paths_of,
    play,
)
from tests.program_writer import (
    BEST,
    COUNTS,
    STARTS,
    Style,
    styles,
)
from ttt._checks.game_log import GameLog
from ttt._checks.sampled_games import Sampler
from ttt._subjects.programs.unplayable import NeverAsks, Unplayable

NO_SHRINKING = (Phase.explicit, Phase.generate)


@settings(max_examples=30, derandomize=True, deadline=None, phases=NO_SHRINKING)
@given(styles)
@example(Style(layout="long labels", empty="dot", keys="two prompts", menus=("pause",)))
@example(Style(layout="one line"))
@example(Style(menus=("mark", "name"), starter="program"))
@example(Style(layout="one line", starter="program"))
@example(Style(layout="spaces", empty="keycap", marks="emoji"))
@example(Style(layout="lists", empty="underscores above", shows_both_moves=True))
def test_every_style_is_learned_and_its_games_obey_the_rules(style):
    with opened(InProcess(style.source)) as subject:
        assert {player.side for player in subject.players} == set(style.counts)
        for player in subject.players:
            sampler, log = Sampler(subject.game, ["." * 9]), GameLog(subject.game, player.side)
            for number in range(9):
                with player.start(0) as game:
                    sampler.play(number, game, log)
            assert not any([player.obstacles(), log.obstacles, log.faults])
            assert bool(log.bad_lines()) == (style.engine == "first-free")


@pytest.mark.full
@settings(max_examples=40, derandomize=True, deadline=None)
@given(styles)
def test_many_more_styles_get_their_counts(style):
    assert counts(play(style.source)) == style.counts


@pytest.mark.full
@pytest.mark.parametrize("place", ["board = engine.play(board, choose(board))", "show(board); pri"])
def test_a_pause_around_the_reply_is_got_past(place):
    source = Style(shows_both_moves=True).source
    if place.startswith("board"):
        source = source.replace(place, f"{place}; show(board); input('Press Enter')")
    else:
        source = source.replace("print('Thinking...')", "input('Press Enter')")
    assert counts(play(source)) == {"O": COUNTS["minimax"]["O"]}


def test_a_first_move_that_is_told_only_in_words_is_no_double_move():
    menu = "\nprogram_starts = input('Shall I start? (y/n) ') == 'y'\nplay()"
    source = Style().source.replace("\nplay()", menu)
    hidden = "show(board if board.count('.') < 8 else '.' * 9)\n            board"
    source = source.replace("show(board)\n            board", hidden)
    (obstacle,) = obstacles_before_any_game(source)
    assert "after 'y', its game did not fit the rules" in obstacle


def test_keys_are_read_from_a_printed_key_and_a_board_from_one_line():
    source = STARTS._replace(layout="lists").source.replace(
        "[print(row) for row in rows]", "print(cells)"
    )
    source = source.replace("int(input('Your move (1-9): ')) - 1", "'rtyfghvbn'.index(input('? '))")
    source = source.replace("program_starts = True", "")
    assert paths_of("print('r | t | y\\nf | g | h\\nv | b | n')\n" + source) == [((), "O")]


def test_keys_are_read_from_a_list_of_names():
    names = [
        f"{row} {column}" for row in ("up", "mid", "down") for column in ("west", "hub", "east")
    ]
    source = Style().source.replace(
        "int(input('Your move (1-9): ')) - 1", f"{names}.index(input())"
    )
    assert paths_of(f"print('Squares: {', '.join(names)}.')\n{source}") == [((), "O")]


@pytest.mark.parametrize("opening", [0, 8])
def test_the_symbol_of_a_few_free_cells_is_not_taken_for_the_programs_mark(opening):
    style = STARTS._replace(empty="underscores above", shows_both_moves=True)
    result = play(style._replace(engine=f"{opening} if board == '.' * 9 else {BEST}").source)
    assert result.verdict == "proved"


def test_a_program_that_only_ever_moves_twice_is_refuted():
    game = """
board = '.' * 9
while True:
    show(board)
    cell = ask(board)
    board = (board[:cell] + 'X' + board[cell + 1:]).replace('.', 'O', 2)"""
    failure = play(Style().source.replace("\nplay()", game)).sides["O"].counterexample
    assert (failure.moves, failure.detail) == ((0,), "It moved more than once: to 1 and 2.")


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
        ("raw_input('Move: ')", "Python 2. Install python2"),
        ("import no_such_module", "crashed before a game began(?s:.*)no_such_module"),
    ],
)
def test_what_cannot_be_played_is_refused_with_what_came_back(source, words):
    with pytest.raises(Unplayable, match=words):
        play(source)


def test_a_script_that_never_asks_is_told_apart():
    with pytest.raises(NeverAsks):
        play("print('Hello')")


def test_a_question_that_takes_any_key_does_not_start_an_opening_for_each_keypad(tmp_path):
    log = tmp_path / "answers"
    game = Style(starter="program", engine="first-free").source
    asking = f"""
print("1 2 3\\n4 5 6\\n7 8 9")
answer = input("Ready? ")
with open({str(log)!r}, "a") as log: log.write(repr(answer))
"""
    with opened(InProcess(asking + game)) as subject:
        assert {player.side for player in subject.players} == {"X"}
    assert "'B3'" not in log.read_text()
