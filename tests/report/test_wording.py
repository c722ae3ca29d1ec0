"""Every output says exactly what was shown, and all say it in the same words."""

import csv
import hashlib
import html
import importlib
import io
import re
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

import ttt
from tests.in_memory import first_free, perfect
from tests.page_results import (
    GREEDY,
    bad_from_a_set_up_position,
    clicked_steps,
    crashing,
    hung,
    moody,
    not_repeated,
    played_in_memory,
    result_of,
    save_as_class,
    stored,
    typed_steps,
    with_levels,
)
from tests.support import run_here, write
from ttt._formats.result.reading import parse_result
from ttt._formats.result.writing import to_json
from ttt._model.game import Game
from ttt._model.obstacles.of_functions import Waited
from ttt._model.results import (
    Blunder,
    Check,
    Counterexample,
    LeftOut,
    Note,
    Odds,
    Shard,
    Step,
    Unjudged,
)
from ttt._model.strategy import Answer
from ttt._model.subject import Turn
from ttt._report import failures, words
from ttt._report.folder import Supplement, files_of, save
from ttt._report.pages.play import play_page
from ttt._report.pages.report import report_page, table_page, unjudged_page
from ttt._report.summary import failure_lines, summary
from ttt._report.table import table_csv, table_text


def readable(page):
    """The words of a page, without a browser."""
    body = re.sub(r"(?s)<(script|style|head)\b.*?</\1>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def in_terminal(result):
    return " ".join(summary(result).split())


def in_report(result):
    return readable(report_page(result, []))


def csv_rows(results):
    return list(csv.DictReader(io.StringIO(table_csv(results).removeprefix("\ufeff"))))


def named(result, name, **more):
    return result._replace(label=result.label._replace(name=name, **more))


def mixed_failures():
    return result_of(GREEDY)._replace(sides={**result_of(GREEDY).sides, "X": crashing().sides["X"]})


@pytest.mark.parametrize(
    ("make", "headline"),
    [
        (lambda: result_of("minimax"), "never loses 3x3:3 as X or O"),
        (lambda: result_of(GREEDY), "can be beaten on 3x3:3 as O"),
        (crashing, "crashes on 3x3:3 as X or O"),
        (lambda: result_of(lambda board, player: 9, side="X"), "plays an illegal move on 3x3:3"),
        (mixed_failures, "crashes on 3x3:3 as X, and can be beaten on 3x3:3 as O"),
        (bad_from_a_set_up_position, "can lose on 3x3:3 as O after taking over a set-up position"),
        (lambda: result_of("minimax", "2x2:2"), "on 2x2:2 as O, where no engine could hold"),
        (hung, "is neither proved nor refuted on 3x3:3 as O"),
        (lambda: result_of("minimax", "2x1:2", shard=Shard(1, 2)), "no bad line in shard 1/2"),
    ],
)
def test_one_headline_serves_the_terminal_the_report_and_the_spreadsheet(make, headline):
    result = make()
    assert headline in summary(result).splitlines()[0]
    assert headline in in_report(result)
    assert headline in csv_rows([result])[0]["finding"]


def test_the_play_page_says_when_no_engine_could_hold():
    assert "where no engine could hold" in readable(play_page(result_of("minimax", "2x2:2")))


def test_a_line_from_a_set_up_position_shows_its_start_everywhere():
    result = bad_from_a_set_up_position()
    tables = [table_text([result]), readable(table_page([result])), csv_rows([result])[0]["remark"]]
    for text in (in_terminal(result), in_report(result), *tables):
        assert 'the set-up position "XOX......", it loses' in text
        assert "can be beaten" not in text
    assert "From all set-up positions together: 2,931 lines won" in in_report(result)
    assert "from every set-up position" in files_of(result)["exhaustive-O.log"]
    assert "from any position that is not already lost" in words.class_headline([result])


def test_a_class_headline_names_the_side_the_game_and_the_start():
    as_x = [result_of(engine, side="X") for engine in ("minimax", "minimax", "first-free")]
    headline = "2 of 3 engines are proved never to lose 3x3:3 as X, from the empty board."
    assert headline in table_text(as_x)
    assert headline in readable(table_page(as_x))
    differing = words.class_headline([as_x[0], hung()])
    assert "1 of 2 engines is proved never to lose 3x3:3 on the sides that each one" in differing


def test_a_crash_is_counted_as_a_crash():
    assert "crashes in 9 lines" in table_text([crashing()])
    assert "crashes in 1 line " in table_text([crashing()])
    for text in (in_terminal(crashing()), in_report(crashing())):
        assert "9 lines ended by a crash or an illegal move" in text
    assert re.search(r"crashes \d+/\d+/\d+, 1 fault ", table_text([moody()]))
    assert "1 ended by a crash or an illegal move" in in_terminal(moody())


def test_errors_are_counted_in_the_plural():
    errors = [Unjudged("a.py", "No.", 2), Unjudged("b.py", "No.", 2)]
    assert "2 errors" in readable(table_page(errors))
    assert "2 engines could not be judged." in table_text(errors)
    assert "1 error " in readable(table_page([errors[0], hung()]))


def test_every_page_says_when_it_was_made_and_from_which_source():
    result = result_of(GREEDY)
    assert len(result.label.source_digest) == 64
    for page in (report_page(result, []), play_page(result), table_page([result])):
        made = datetime.fromisoformat(re.search(r'<time datetime="(.*?)"', page)[1])
        assert abs(datetime.now().astimezone() - made) < timedelta(hours=1)
        assert result.label.source_digest[:16] in readable(page)


def test_a_failed_run_says_that_the_folder_holds_an_earlier_one(workdir):
    command = (
        "verify",
        "mine.py",
        "--side",
        "X",
        "--game",
        "2x2:2",
        "--checks",
        "exhaustive",
        "--out",
        "proof",
    )
    assert "earlier run" not in run_here(*command).stderr
    (workdir / "mine.py").write_text("def move(board, player): return board.index('.')")
    assert "earlier run" not in run_here(*command).stderr
    (workdir / "mine.py").write_text("def move(:")
    failed = run_here(*command)
    assert failed.returncode == 2
    assert "proof still holds the report of an earlier run" in failed.stderr


def test_an_inconclusive_report_claims_no_proof_and_says_why_a_loss_does_not_count():
    side = hung().sides["O"]
    checks = {**side.checks, "games": Check("refuted", "loss after 0 4 8 2 6 7 3")}
    result = hung()._replace(sides={"O": side._replace(checks=checks)})
    for text in (in_terminal(result), in_report(result)):
        assert "What is proved" not in text
        assert "does not count" in text
    assert "does not count" not in in_report(hung())


def lost_with_an_excuse():
    return played_in_memory(
        lambda board, *_: Turn(Answer((first_free(board),), excuse=Waited())), "X"
    )


@pytest.mark.parametrize("make", [not_repeated, lost_with_an_excuse])
def test_a_loss_that_does_not_count_is_shown_as_no_refutation(make):
    saved = to_json(make())
    assert (saved["verdict"], saved["sides"]["X"]["counterexample"]) == ("inconclusive", None)
    moves = " ".join(map(str, saved["sides"]["X"]["unconfirmed"]["moves"]))
    for result in (make(), parse_result(saved, "result.json")):
        for text in (in_terminal(result), in_report(result)):
            assert f"It loses the game {moves}." in text.partition("is no refutation.")[2]
            assert "A test to paste" not in text
            assert "How to beat it" not in text


def slips_rarely(board, player):
    from random import randrange

    return 1 if board == "X........" and randrange(20) == 0 else perfect(board)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (crashing, "on 9 of the 9 boards that it meets. ZeroDivisionError: division by zero"),
        (lambda: result_of(lambda board, player: 0, side="O"), "It answered 0, which is taken."),
        (lambda: result_of(slips_rarely, side="O"), "take 1, which loses, with a chance of 5.00%"),
    ],
)
def test_why_it_fails_is_said_of_a_fault_and_of_a_rare_roll(make, reason):
    assert reason in in_report(make()).partition("Why it fails")[2].partition("Three checks")[0]
    assert reason in in_terminal(make())


def test_a_roll_that_decides_nothing_is_not_given_as_the_reason():
    result = played_in_memory(lambda board, memory, roll: first_free(board) + roll(1), "X")
    assert "it used random numbers in that game" in in_terminal(result)
    assert "a random number decides" not in in_terminal(result)


def test_keys_with_commas_are_quoted():
    steps = (Step(""), Step("1,1"), Step(""), Step("0,2"))
    result = with_levels(steps)
    for text in (in_terminal(result), in_report(result), csv_rows([result])[1]["remark"]):
        assert ': "1,1", (Enter), "0,2"' in text


def pasted_test(result, claim):
    scope = {}
    exec(failures.test_to_paste(result, "X", claim), scope)
    return next(value for name, value in scope.items() if name.startswith("test_"))


def test_a_pasted_test_imports_its_engine_and_its_claim(tmp_path, monkeypatch):
    code = "def lowest(board, player): return board.index('.')\n"
    write(tmp_path, code + "def blocks(board, player, cell): return cell > 0", "own_pair.py")
    monkeypatch.syspath_prepend(tmp_path)
    own = importlib.import_module("own_pair")
    how = {"checks": "exhaustive", "scope": "games", "games": 2}
    result = ttt.verify(own.lowest, "2x2:2", "X", claims=own.blocks, **how)
    assert "scope='games', games=2" in summary(result)
    with pytest.raises(AssertionError, match="lowest breaks the claim blocks_1"):
        pasted_test(result, "blocks_1")()


def test_a_pasted_test_says_what_it_cannot_import():
    assert "# Define move here" in failures.test_to_paste(crashing(), "X", "never-loses")


def test_a_game_that_proves_beatable_comes_with_no_test():
    text = in_report(result_of("first-free", side="X", claims=("beatable",)))
    assert "It loses the game" in text
    assert "A test to paste" not in text


def test_a_hang_has_its_board_drawn():
    assert " X  .  .\n     .  O  .\n     .  .  X" in summary(hung())
    assert 'data-board="X...O...X"' in report_page(hung(), [])


@pytest.mark.parametrize(
    ("name", "arguments", "short"),
    [
        ("/home/ann/week 3/game.py:move", (), "game.py:move"),
        (r"C:\Users\ann\game.py:move", (), "game.py:move"),
        ("submissions/ann/", (), "ann"),
        ("http://localhost:5173/", (), "http://localhost:5173/"),
        ("./engine --book a/b", ("--cmd=./engine --book a/b",), "./engine --book a/b"),
    ],
)
def test_a_headline_leaves_out_the_folders(name, arguments, short):
    result = named(hung(), name, arguments=arguments, call="")
    assert summary(result).startswith(f"INCONCLUSIVE  {short} is neither")
    assert f"<h1><b>{short}</b>" in report_page(result, [])
    assert name in in_terminal(result)
    assert name in in_report(result)


@pytest.mark.parametrize(
    ("game", "ply", "held", "expected"),
    [
        (Game(), 3, (1, 3, 5, 7), "second move, the top right corner (2), threw the game away."),
        (Game(), 3, (1, 3, 5, 7), "Any edge (1, 3, 5, 7) would have held."),
        (Game(), 2, (3, 4), "The left edge (3) or the centre (4) would have held."),
        (Game(4, 3, 3), 3, (1, 3, 5, 7), "Square 1, square 3, square 5 or square 7 would"),
    ],
)
def test_squares_are_named(game, ply, held, expected):
    assert expected in failures.blunder_text(
        Counterexample("loss", "." * game.cells, (0, 4, 8, 2)), Blunder(ply, held), game
    )


def test_a_tiny_chance_is_not_shown_as_none():
    tiny = Fraction(1, 10**6)
    assert "loses 1.0e-06" in words.odds_text(Odds(1 - tiny, Fraction(0), tiny, Fraction(0)))


def test_a_replay_command_holds_all_that_the_line_needs():
    found = Counterexample("loss", "X...........", (1, 2), draws=("e1",), seed=7)
    result = result_of("first-free", side="X")._replace(game=Game(4, 3, 3))
    flags = "--side O --moves 1,2 --game 4x3:3 --start X........... --draws e1 --seed 7"
    assert failures.replay_command(result, "O", found) == f"ttt replay first-free {flags}"


def test_a_loss_that_took_earlier_games_says_so():
    side = result_of(GREEDY).sides["O"]
    side = side._replace(counterexample=side.counterexample._replace(earlier_games=24))
    result = result_of(GREEDY)._replace(sides={"O": side})
    assert "game 25 of one process" in in_terminal(result)
    assert "game 25 of one process" in in_report(result)


def test_a_refutation_names_its_pattern_and_points_to_explain():
    for text in (in_terminal(result_of(GREEDY)), in_report(result_of(GREEDY))):
        assert "forks" in text
        assert "ttt explain" in text
    set_up = named(bad_from_a_set_up_position(), "mine.py", arguments=("mine.py",))
    assert "ttt explain mine.py --at XOX......" in in_terminal(set_up)
    assert "ttt explain" not in in_terminal(result_of("minimax"))
    assert "ttt explain" not in in_terminal(result_of("minimax", "2x2:2"))


def test_another_command_can_add_a_section_and_files(tmp_path):
    more = Supplement("<section>Because.</section>", {"fixed/greedy.py": "mended"})
    save(tmp_path, result_of(GREEDY), more)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert more.section in page
    assert 'href="fixed/greedy.py"' in page
    assert (tmp_path / "fixed" / "greedy.py").read_text() == "mended"


def test_a_console_refutation_lists_the_keys_with_the_transcript():
    result = with_levels(typed_steps())
    for text in (in_terminal(result), in_report(result)):
        assert "Played as keys a1 to c3" in text
        assert "with Enter after each: easy, (Enter), a1" in text
        assert "Your move:" in text
        assert "\\x1b[2J" in text
    assert "    | Level?\n    > easy\n    | Press Enter\n" in summary(result)


def test_a_flood_in_a_transcript_is_cut_to_its_end():
    flood = Step("", "noise\n" * 1000 + "the board")
    lines = list(failure_lines(Counterexample("crash", "." * 9, (), transcript=(flood,)), Game()))
    assert len(lines) < 50
    assert lines[-1] == "  | the board"
    assert "To see it yourself, just start the program." in lines


def test_the_keys_come_with_a_warning_if_the_program_uses_random_numbers():
    found = Counterexample("crash", "." * 9, (), transcript=typed_steps())
    warning = "It uses random numbers, so this may take several tries."
    assert warning in failures.keys_text(found._replace(draws=("", "0.5")))
    assert "several tries" not in failures.keys_text(found._replace(draws=("", "")))


def test_an_error_page_has_the_digest_of_the_file_or_folder_that_was_handed_in(tmp_path):
    (tmp_path / "game.py").write_text("def move(:")
    digest = hashlib.sha256(b"def move(:").hexdigest()
    error = Unjudged("ann", "A syntax error.", 2)
    assert digest in unjudged_page(error, str(tmp_path))
    assert digest in unjudged_page(error, str(tmp_path / "game.py"))
    for no_file in ("missing.py", "x" * 5000):
        assert "no source file" in unjudged_page(error, no_file)


def test_a_refutation_of_a_page_lists_the_clicks():
    assert "click: Easy, top left With --out DIR" in in_terminal(with_levels(clicked_steps()))


def test_the_headline_names_the_proved_levels_and_the_replay_names_the_worst():
    result = with_levels(())
    for text in (in_terminal(result), in_report(result)):
        assert 'as O at the setting "1" then "easy"; it is proved at "1" then "hard"' in text
        assert "ttt replay game.c --menu=1 --menu=easy --side O" in text
        assert "assert_unbeatable('game.c', menu=['1', 'easy'], game=" in text
    hard, easy = result.settings
    all_bad = result._replace(settings=(easy, easy._replace(menu=("2",))))
    assert words.headline(all_bad).endswith('"easy" and "2"; no setting is proved')
    all_good = result._replace(sides=hard.sides, settings=(hard, hard._replace(menu=("2",))))
    assert words.headline(all_good).endswith('as O, at each setting: "1" then "hard" and "2"')


def test_each_level_gets_a_row_and_a_page(tmp_path):
    results = [with_levels(()), result_of("minimax")]
    save_as_class(tmp_path / "class", results)
    rows = csv_rows(results)
    assert [(row["engine"], row["setting"], row["verdict"], row["o_lost"]) for row in rows] == [
        ("game.c", '"1" then "hard"', "proved", "0"),
        ("game.c", '"1" then "easy"', "refuted", "4"),
        ("minimax", "", "proved", "0"),
    ]
    for row in rows:
        page = tmp_path / "class" / row["page"]
        assert row["finding"] in readable(page.read_text("utf-8"))
        back = re.search(r'href="([^"]*)">← All engines', page.read_text("utf-8"))[1]
        assert (page.parent / back).resolve() == tmp_path / "class" / "report.html"
    assert run_here("check", tmp_path / "class" / "1-game" / "setting-1").returncode == 0


@pytest.mark.parametrize(
    ("make", "subject"),
    [
        (lambda: stored("function-1"), "function rows.py:best_move(board, me) never"),
        (lambda: stored("program-1"), 'program careless.py, after "1", can'),
        (lambda: stored("program-1")._replace(menus=()), "program careless.py can"),
        (
            lambda: stored("program-1")._replace(menus=tuple((key, "y") for key in "123456")),
            'program careless.py, after "1" then "y", "2" then "y", "3" then "y", "4" then "y" '
            "or 2 other choices, can",
        ),
        (lambda: with_levels(()), "program game.c can"),
    ],
)
def test_the_first_line_names_the_subject(make, subject):
    assert summary(make()).split(maxsplit=1)[1].startswith(f"the {subject}")
    assert f"The {subject}" in in_report(make())


@pytest.mark.parametrize("shown", [in_terminal, in_report])
def test_the_scope_is_put_in_a_sentence(shown):
    assert "Scope: every game from a fresh start" in shown(stored("program-1"))
    assert "the board and the rolls fix its answer" in shown(stored("function-1"))
    assert "Scope" not in shown(hung())


@pytest.mark.parametrize("shown", [in_terminal, in_report])
def test_what_was_not_verified_is_named_once(shown):
    result = stored("program-1")
    note = Note("plays-on", "It plays on after the game is over.", board="")
    text = shown(result._replace(notes=(*result.notes, note)))
    assert re.search("As O:? not offered The program always moves first", text)
    assert text.count("--function checks") == 1
    assert text.count('Left out: "2", as it is no game against the computer') == 1
    assert note.text in text


def test_the_terminal_cuts_a_long_list_of_what_was_left_out():
    many = tuple(LeftOut((str(number),), "it quits") for number in range(12))
    result = stored("program-1")._replace(left_out=many)
    assert '"7", as it quits. And 4 more, which --json lists.' in in_terminal(result)
    assert in_report(result).count("as it quits") == 12


def test_the_table_tells_a_program_from_a_function():
    results = [stored("program-1"), result_of(GREEDY), named(hung(), "slow.py", fingerprint="")]
    rows = table_text(results).splitlines()[3:]
    assert [row.split()[2] for row in rows] == ["program", "function", "-"]
    assert [row["o_scope"] for row in csv_rows(results)] == ["", "positions", ""]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\r=1", "a\n=1"])
def test_a_name_or_a_message_stays_text_in_a_spreadsheet(text):
    (row,) = csv_rows([Unjudged(text, text, 2)])
    for cell in (row["engine"], row["remark"]):
        assert cell[0] not in "=+-@\t\r "
        assert "\n" not in cell
        assert cell.endswith(text[-1])
