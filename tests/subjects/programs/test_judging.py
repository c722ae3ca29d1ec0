"""The walk, the rules and the evidence, against programs that run inside the test."""

import pytest

from tests.program_driver import counts, play
from tests.program_writer import COUNTS, Style
from ttt._model.results import CHECKS
from ttt._subjects.programs import walk
from ttt._verifying import program_failures, program_side, program_walk

BEST = "engine.move(board, engine.to_move(board))"
REPLY = "board = engine.play(board, choose(board))"
STARTS = Style(starter="program")
PROVED = {"X": COUNTS["minimax"]["X"]}
RARE = "board == 'XXO.O....'"  # minimax gets here as X, and must block at 6


def with_engine(engine):
    return STARTS._replace(engine=engine).source


def on_the_rare_board(statement):
    return STARTS.source.replace(REPLY, f"if {RARE}: {statement}\n            else: {REPLY}")


def notes_of(result):
    return {note.kind for side in result.sides.values() for note in side.notes}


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
    assert [(mark, failure.kind) for mark, failure in told] == [("X", "loss")]


def test_random_games_alone_prove_nothing():
    assert play(STARTS.source, checks=("games",), games=5).verdict == "inconclusive"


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


def test_a_random_player_is_refuted_without_playing_all_its_games():
    side = play(with_engine("random.choice(engine.free_cells(board))")).sides["X"]
    assert (side.verdict, side.lines, len(side.counterexample.moves)) == ("refuted", None, 6)


@pytest.mark.parametrize(
    "source",
    [
        with_engine(f"random.choice(range(20_000)) * 0 + {BEST}"),
        with_engine(f"START % 4 // 3 * 8 if board == '.' * 9 else {BEST}"),
        with_engine(f"[4, 6][START % 2] if board == 'XO.......' else {BEST}"),
        with_engine(f"random.choice([{BEST}] * (2 + START % 2))"),
    ],
    ids=["capped", "opening changes", "reply changes", "rolls change"],
)
def test_what_cannot_be_enumerated_is_never_proved(monkeypatch, source):
    monkeypatch.setattr(program_failures, "_LONG_HUNT", 5)
    side = play(source).sides["X"]
    assert (side.verdict, side.lines, side.strategy) == ("inconclusive", None, None)


def test_a_change_after_the_walk_is_noticed(monkeypatch):
    monkeypatch.setattr(program_failures, "_LONG_HUNT", 5)
    real = program_side._ask_again

    def ask_again(run, so_far):
        other = with_engine(f"3 if board.count('.') == 7 and board[3] == '.' else {BEST}")
        run.table.recorded.screen.code = compile(other, "game.py", "exec")
        return real(run, so_far)

    monkeypatch.setattr(program_side, "_ask_again", ask_again)
    assert play(STARTS.source).verdict != "proved"
    assert play(STARTS.source, checks=("games",)).verdict != "proved"


@pytest.mark.parametrize("imitates_input", [False, True])
def test_where_input_is_imitated_every_loss_must_repeat(monkeypatch, imitates_input):
    def repeat_no_loss(runs, game):
        return None if game.kind else game

    monkeypatch.setattr(program_failures, "_LONG_HUNT", 5)
    monkeypatch.setattr(program_side, "GAMES_PLAYED_AGAIN", 1)  # the first, which it wins
    monkeypatch.setattr(program_side, "repeat", repeat_no_loss)
    monkeypatch.setattr("tests.program_driver.InProcess.imitates_input", imitates_input)
    side = play(STARTS._replace(engine="first-free").source).sides["X"]
    assert side.verdict == "refuted"
    assert (side.lines is None) == imitates_input


def test_a_loss_that_does_not_repeat_refutes_nothing(monkeypatch):
    monkeypatch.setattr("ttt._verifying.program_failures.repeat", lambda *_: None)
    side = play(with_engine(f"8 if {RARE} else {BEST}")).sides["X"]
    assert side.verdict == "inconclusive"
    assert "not when it was started again" in side.reason


@pytest.mark.parametrize(
    ("module", "limit"), [(walk, "MOST_TURNS"), (program_walk, "MOST_GAMES_TO_PROVE")]
)
def test_a_limit_is_no_proof(monkeypatch, module, limit):
    monkeypatch.setattr(program_failures, "_LONG_HUNT", 5)
    monkeypatch.setattr(module, limit, 50)
    assert "too many games" in play(STARTS.source).sides["X"].reason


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


def test_what_it_does_after_the_end_gets_a_note_and_keeps_its_verdict():
    crashing = play(STARTS.source + "1 / 0")
    assert (counts(crashing), crashing.verdict) == (PROVED, "proved")
    assert "crash-after-the-end" in notes_of(crashing)
    playing_on = play(STARTS.source.replace("not engine.is_over(board)", "'.' in board"))
    assert (counts(playing_on), playing_on.verdict) == (PROVED, "proved")
    assert "plays-on" in notes_of(playing_on)


def test_second_games_are_played():
    source = STARTS._replace(offers_another=True, menus=("mark",))
    assert "second-games" in notes_of(play(source.source))
    tiring = source._replace(engine=f"board.index('.') if games else {BEST}").source
    result = play("games = []\n" + tiring.replace("print('Game over.')", "games.append(1)"))
    assert result.sides["X"].counterexample.earlier_games == 1


def test_a_program_that_goes_easy_after_three_games_is_found_out():
    source = STARTS._replace(
        offers_another=True, engine=f"board.index('.') if len(games) >= 3 else {BEST}"
    ).source
    result = play("games = []\n" + source.replace("print('Game over.')", "games.append(1)"))
    assert result.sides["X"].counterexample.earlier_games == 3


def test_a_second_game_lost_as_the_other_side_is_only_a_note():
    source = STARTS._replace(
        offers_another=True, engine=f"{BEST} if program_starts else board.index('.')"
    ).source
    result = play(source.replace(": play()", ": program_starts = False; play()"))
    assert result.verdict == "proved"
    assert "second-game-lost" in notes_of(result)
