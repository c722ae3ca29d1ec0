"""Each reply is held to the rules, and a program is blamed only for what is plain to see."""

import pytest

from tests.program_driver import (
    counts,
    notes_of,
    obstacles_of,
    play,
)
from tests.program_writer import (
    BEST,
    COUNTS,
    RARE,
    REPLY,
    STARTS,
    Style,
    with_engine,
)


def on_the_rare_board(statement):
    return STARTS.source.replace(REPLY, f"if {RARE}: {statement}\n            else: {REPLY}")


def with_two_cells_left(statement, style=Style()):  # noqa: B008
    last = f"if board.count('.') == 2: {statement}\n            else: {REPLY}"
    return style.source.replace(REPLY, last)


@pytest.mark.parametrize(
    ("statement", "kind", "words"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("raise SystemExit(3)", "crash", "status 3"),
        (
            "board = 'XXX.O....'; show(board); ask(board)",
            "illegal",
            "taken",
        ),
        (
            "show(board); show(board[:3] + 'O' + board[4:]) if ask(board) else 0; ask(board)",
            "illegal",
            "no free cell",
        ),
        ("board = 'XXO.O.XX.'; show(board); ask(board)", "illegal", "more than once"),
        ("board = 'XXO.X.X..'; show(board); ask(board)", "illegal", "also marked"),
    ],
)
def test_a_crash_or_an_illegal_move_refutes(statement, kind, words):
    side = play(on_the_rare_board(statement)).sides["X"]
    assert (side.counterexample.kind, side.counterexample.moves) == (kind, (0, 4, 1, 2))
    assert words in side.counterexample.detail
    assert side.lines.fault == 1


@pytest.mark.parametrize("first", ["pass", f"{REPLY}; show(board)"], ids=["at once", "in turn"])
def test_a_program_that_takes_both_last_cells_has_moved_twice(first):
    source = with_two_cells_left(f"{first}; board = board.replace('.', 'O')")
    failure = play(source).sides["O"].counterexample
    left = sorted(set(range(9)) - set(failure.moves))
    assert failure.detail == f"It moved more than once: to {left[0]} and {left[1]}."
    typed = [step.action for step in failure.transcript[1:]]
    assert typed == [str(cell + 1) for cell in failure.moves[::2]]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("raise SystemExit", "it stopped"),
        ("board = 'XXO.O.X..'; show(board); raise SystemExit", "it stopped"),
        ("\n                while True: input('Hm? ')", "showed no reply"),
        ("board = 'XXOOO.XOX'; show(board); ask(board)", "several cells"),
        ("show('XXO.O.XX.'); raise SystemExit", "several cells"),
        ("show('XXO.O.XX.'); ask(board); board = 'XXOOOXX..'", "several cells"),
    ],
)
def test_what_ttt_cannot_follow_is_neither_proved_nor_blamed(statement, words):
    side = play(on_the_rare_board(statement)).sides["X"]
    assert side.verdict == "inconclusive"
    assert words in side.reason


def test_a_symbol_that_is_not_its_mark_is_no_reply():
    source = on_the_rare_board("board = 'XXO.O.*..'; show(board); ask(board)")
    source = source.replace("drawn.get(mark) or", "drawn.get(mark) or mark.strip('.') or")
    side = play(source).sides["X"]
    assert (side.verdict, "not to the program's mark" in side.reason) == ("inconclusive", True)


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
    side = play(source).sides["O"]
    assert (side.verdict, obstacles_of(side)) == ("inconclusive", {"Misread"})


def test_an_error_status_where_it_may_have_won_is_no_crash():
    stop = f"if board[1] == 'X' and engine.winner(engine.play(board, {BEST})): raise SystemExit(1)"
    side = play(STARTS.source.replace(REPLY, f"{stop}\n            {REPLY}")).sides["X"]
    assert (side.verdict, "may have won" in side.reason) == ("inconclusive", True)


def test_a_refused_winning_move_is_no_loss():
    source = with_engine(f"8 if {RARE} else {BEST}")
    source = source.replace("== '.':", "== '.' and not engine.winner(engine.play(board, cell)):")
    assert "did not take the winning move" in play(source).sides["X"].reason


@pytest.mark.parametrize("engine", ["minimax", "first-free"])
def test_a_last_board_that_is_not_shown_keeps_the_counts(engine):
    source = STARTS._replace(engine=engine, offers_another=True).source
    result = play(source.replace("    show(board)\n    print('Game", "    print('Game"))
    assert result.verdict == {"minimax": "proved", "first-free": "refuted"}[engine]
    assert counts(result) == {"X": COUNTS[engine]["X"]}
    assert "last-move-not-shown" in notes_of(result)


def test_a_reply_that_is_not_shown_is_not_taken_for_the_win_that_it_missed():
    misses = "board == 'XOOX.....'"
    source = with_engine(f"4 if {misses} else {BEST}")
    hidden = "board == 'XOOXX....' or show(board)\n            board"
    side = play(source.replace("show(board)\n            board", hidden)).sides["X"]
    assert (side.verdict, "showed no reply" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("draw", ["board.replace('.', 'X')", "board"], ids=["filled", "called"])
def test_an_end_that_is_not_shown_may_be_a_loss_where_it_moves_for_the_person(draw):
    ending = f"{REPLY}; engine.winner(board) or show({draw}); return"
    side = play(with_two_cells_left(ending)).sides["O"]
    assert (side.verdict, obstacles_of(side)) == ("inconclusive", {"LastMoveUnseen"})


@pytest.mark.parametrize("shows_both_moves", [False, True])
def test_the_persons_last_move_may_be_made_for_them(shows_both_moves):
    source = Style(shows_both_moves=shows_both_moves).source
    source = source.replace(
        "def ask(board):", "def ask(board):\n    if board.count('.') == 1: return board.index('.')"
    )
    if not shows_both_moves:
        source = source.replace(
            "            show(board)\n", "            if board.count('.') > 1: show(board)\n"
        )
    assert counts(play(source)) == {"O": COUNTS["minimax"]["O"]}
