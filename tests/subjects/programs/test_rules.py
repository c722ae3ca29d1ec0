"""How a program keeps the rules, judged from its screen. These programs run inside the test."""

from unittest import mock

import pytest
from hypothesis import example, given, settings

import ttt
from tests.program_driver import play
from tests.program_writer import STARTS, Style, styles
from tests.subjects.programs.test_learning import NO_SHRINKING
from tests.support import ROOT, SAMPLES, need_program, outcome, run_json
from ttt import engine
from ttt._boards import boards_along
from ttt._checks.every_game import GameWalk
from ttt._model.claims import RULES
from ttt._model.errors import GaveUp
from ttt._model.referee import Breach, KnownGame, Referee, Trial
from ttt._model.settings import Settings
from ttt._processes.watch import Watch
from ttt._report.summary import summary
from ttt._subjects.programs.unplayable import ForTwoPeople
from ttt._verifying.rule_tables import Table, games_for_two
from ttt._verifying.rules import judge_rules

SAYS = "print({None: 'Remis', 'X': 'X gewinnt', 'O': 'O gewinnt'}[engine.winner(board)])"
TAKEN = "board[cell] == '.':\n                return cell"
GOES_ON = "while not engine.is_over(board)"


def source(*edits, style=STARTS):
    text = style.source.replace("print('Game over.')", SAYS)
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def for_two(*edits):
    return source(
        ("list(('X', 'O')), False, False", "['X', 'O'], False, True"), *edits, style=Style()
    )


def broken(result):
    return {
        name: claim.counterexample for name, claim in result.claims.items() if claim.counterexample
    }


def on_a_taken_cell(then):
    return TAKEN, f"{TAKEN}\n            {then}"


def test_a_few_tries_leave_a_rule_unrefuted_and_all_of_them_prove_it():
    result = play(source())
    assert {claim.verdict for claim in result.claims.values()} == {"unrefuted"}
    assert 'After a win of its own it says "X gewinnt"' in summary(result)
    named = play(source(), claims=RULES)
    assert (named.verdict, {claim.verdict for claim in named.claims.values()}) == (
        "proved",
        {"proved"},
    )


@settings(max_examples=12, derandomize=True, deadline=None, phases=NO_SHRINKING)
@given(styles.filter(lambda style: style.empty != "keycap"))
@example(Style(keys="1a", offers_another=True, starter="random", menus=("mark",)))
def test_no_style_breaks_a_rule_that_it_keeps(style):
    result = play(source(style=style._replace(engine="first-free")), wants_counts=False)
    assert {claim.verdict for claim in result.claims.values()} == {"unrefuted"}


AGAIN = ("\nplay()", "\nwhile True: play()")
KEPT = {
    "a pause after a taken cell": [("print('Try again.')", "input('Taken. Press Enter')")],
    "the result comes after Enter": [(SAYS, f"input('Press Enter'); {SAYS}")],
    "another game comes unasked": [AGAIN],
    "only a number tells": [(SAYS, "print('Result:', {None: 0, 'X': 1}[engine.winner(board)])")],
    "no last board": [("    show(board)\n    print(", "    print(")],
    "a menu with the prompt of a move": [
        ("\nplay()", "\nplay()\nwhile input('1) Again 2) Quit\\nYour move (1-9): ') != '2': pass")
    ],
}


@pytest.mark.parametrize("edits", KEPT.values(), ids=KEPT)
def test_a_program_that_keeps_the_rules_in_another_way_is_not_blamed(edits):
    assert play(source(*edits), claims=RULES).verdict == "proved"


TALKS = (
    "    show(board)\n    print(",
    "    show(board); print('It took', len(set(board[:3])) + board.find('.'))\n    print(",
)
BROKEN = [
    ("refuses-taken", "changes its mark", [(TAKEN, "True:\n                return cell")]),
    ("refuses-taken", "ends the game", [on_a_taken_cell("raise SystemExit")]),
    ("refuses-taken", "crashes it", [on_a_taken_cell("1 / 0")]),
    ("refuses-taken", "costs the turn", [on_a_taken_cell("return board.index('.')")]),
    ("refuses-taken", "did not go on", [on_a_taken_cell("while True: input('No. ')")]),
    ("ends-on-time", "takes another move", [(GOES_ON, "while '.' in board")]),
    ("ends-on-time", "goes on asking", [(GOES_ON, "while not engine.winner(board)")]),
    ("ends-on-time", "It stops, though", [(GOES_ON, f"{GOES_ON} and board.count('.') > 2")]),
    ("names-result", "just as after", [(SAYS, "print('Ende')")]),
    ("names-result", "just as after", [(SAYS, "print('Ende')"), TALKS]),
    (
        "names-result",
        "'Remis', just",
        [("[engine.winner(board)]", "[engine.winner(board[:6] + '...')]")],
    ),
]


@pytest.mark.parametrize(("rule", "what", "edits"), BROKEN)
def test_a_broken_rule_is_reported_and_decides_only_when_it_is_named(rule, what, edits):
    result = play(source(*edits))
    assert (list(broken(result)), what in broken(result)[rule].detail) == ([rule], True)
    assert result.verdict != "refuted"
    assert f"breaks the rule {rule}" in summary(result).splitlines()[1]
    assert play(source(*edits), claims=(rule,)).verdict == "refuted"


def test_a_rare_breach_is_found_when_its_rule_is_named():
    rare = source(on_a_taken_cell("if board.count('.') == 2 and board[7] == '.': return cell"))
    assert not broken(play(rare))
    assert list(broken(play(rare, claims=("refuses-taken",)))) == ["refuses-taken"]


def test_a_rule_is_not_proved_where_a_game_was_not_finished():
    crashing = source(("def choose(board):", "def choose(board):\n    assert board != 'XXO.O....'"))
    assert play(crashing, claims=("names-result",)).verdict == "inconclusive"


def test_the_games_for_two_reach_every_position():
    boards = {board for game in games_for_two() for board in boards_along("." * 9, game.moves)}
    assert len(boards) == 5478


def test_a_game_for_two_passes_no_claim_about_moves():
    with pytest.raises(ForTwoPeople, match="--claim refuses-taken"):
        play(for_two(), claims=("blocks", "refuses-taken"))


@pytest.mark.parametrize(
    ("rule", "edit"),
    [
        ("refuses-taken", on_a_taken_cell("marks.reverse()")),
        ("ends-on-time", (GOES_ON, f"{GOES_ON} or board[2:7:2] == 'OOO'")),
        ("ends-on-time", (GOES_ON, f"{GOES_ON} and board.count('.') > 1")),
        ("names-result", ("'O gewinnt'", "'X gewinnt'")),
    ],
)
def test_a_game_for_two_is_held_to_the_rules(rule, edit):
    result = play(for_two(edit), claims=(rule,))
    assert (result.verdict, result.sides, rule in broken(result)) == ("refuted", {}, True)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("win_called_draw.py", "names-result"),
        ("takes_taken_square.py", "refuses-taken"),
        ("never_a_draw.py", "ends-on-time"),
    ],
)
def test_a_sample_breaks_its_rule(name, rule):
    result = ttt.verify(SAMPLES / "rules" / name, checks=["exhaustive"])
    assert (result.verdict, list(broken(result))) == ("proved", [rule])


@pytest.mark.full
def test_the_report_quotes_a_wrong_winner(tmp_path):
    code, out, _ = outcome("verify", SAMPLES / "rules" / "wrong_winner.py", "--out", tmp_path)
    assert (code, 'After a win of its own it says "You win!"' in out) == (0, True)
    assert "You win!" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_winner_function_that_gives_the_other_mark_gets_its_note():
    file = SAMPLES / "rules" / "course_swapped_winner.py"
    result = ttt.verify(file, side="O", checks=["games"], games=1)
    assert [note.kind for note in result.notes] == ["wrong-winner"]


@pytest.mark.full
def test_a_sound_game_for_two_is_proved_on_its_rules(tmp_path):
    flags = [f"--claim={rule}" for rule in RULES]
    code, result = run_json(
        "verify", SAMPLES / "rules" / "two_people.py", *flags, "--out", tmp_path
    )
    assert (code, result["verdict"], result["sides"]) == (0, "proved", {})
    assert outcome("check", tmp_path)[0] == 4


@pytest.mark.full
@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples" / "programs").glob("[A-Za-z]*")), ids=lambda p: p.name
)
def test_no_example_breaks_a_rule(path):
    for tool in ("cc", "javac", "chromium", "Xvfb"):
        need_program(tool)
    assert not broken(ttt.verify(path, checks=["games"], games=1))


def test_a_random_level_is_proved_on_its_rules_by_reaching_every_board():
    style = STARTS._replace(
        engine="random.choice(engine.free_cells(board)[:2]) if 'O' in board else 4"
    )
    with mock.patch("ttt._verifying.game_limits.MOST_GAMES_TO_COUNT", 0):
        result = play(source(style=style), claims=("refuses-taken",))
    assert (result.verdict, result.sides["X"].lines) == ("proved", None)


def test_a_walk_to_every_board_that_gives_up_proves_no_rule():
    style = STARTS._replace(engine="random.choice(engine.free_cells(board)[:2])")

    class GivesUp(GameWalk):
        def run(self, starts, jobs, watch):
            def give_up():
                if self.games > 3:
                    raise GaveUp("No more memory.")

            return super().run(starts, 1, give_up)

    with (
        mock.patch("ttt._verifying.game_limits.MOST_GAMES_TO_COUNT", 0),
        mock.patch("ttt._verifying.rule_tables.GameWalk", GivesUp),
    ):
        result = play(source(style=style), claims=("refuses-taken",))
    assert result.claims["refuses-taken"].verdict == "inconclusive"


def test_games_that_do_not_end_on_time_leave_names_result_unproved():
    class NeverCallsADraw(Referee):
        most_jobs, shows_only_words = 1, True

        def trial(self, game, try_taken_on, real=False):
            if winner := engine.winner(boards_along("." * 9, game.moves)[-1]):
                return Trial(game.moves, (), last_words=(f"{winner} wins",))
            return Trial(game.moves, (), Breach("ends-on-time", "It goes on."))

        def obstacles(self):
            return ()

    games = [(0, 3, 1, 4, 2), (0, 3, 1, 4, 8, 5), (0, 1, 2, 4, 3, 5, 7, 6, 8)]
    table = Table(NeverCallsADraw(), "", [KnownGame(moves) for moves in games])
    rules = judge_rules([table], Settings(claims=("names-result",)), Watch(lambda _: None, 2000))
    assert rules["ends-on-time"].verdict == "refuted"
    assert rules["names-result"].verdict == "inconclusive"
