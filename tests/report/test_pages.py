"""What goes into the pages, without a browser."""

from itertools import islice, product

import pytest

from tests.page_results import GREEDY, hung, moody, played_in_memory, recalls_the_opening, result_of
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Lines, Shard
from ttt._model.strategy import Answer, Fault, Strategy
from ttt._report.pages import openings as counting
from ttt._report.pages.excerpt import excerpt
from ttt._report.pages.openings import openings
from ttt._report.pages.play import play_page
from ttt._report.pages.report import report_page
from ttt._report.pages.suite import Claim, suite_page


@pytest.mark.parametrize(
    ("engine", "game"),
    [(GREEDY, "3x3:3"), ("random", "3x2:3"), ("first-free", "1x1:1"), ("first-free", "2x1:2")],
)
@pytest.mark.parametrize("mark", "XO")
def test_the_openings_add_up_to_the_verifiers_lines(engine, game, mark):
    result = result_of(engine, game)
    counts = openings(result, mark).lines.values()
    assert Lines(*map(sum, zip(*counts, strict=True))) == result.sides[mark].lines


def test_greedy_loses_only_after_a_corner():
    lines = openings(result_of(GREEDY), "O").lines
    assert [cell for cell in lines if lines[cell].loss] == [0, 2, 6, 8]


def test_openings_that_cannot_be_exact_are_left_out_with_the_reason(monkeypatch):
    assert "ttt merge" in openings(result_of("first-free", shard=Shard(1, 2)), "O")
    assert "every position" in openings(result_of("first-free", "3x2:3", start="any"), "O")
    assert "nothing to count" in openings(result_of("minimax", "2x2:2", checks=("games",)), "X")
    assert "first move" in openings(result_of(lambda board, player: None, "2x2:2"), "X")
    monkeypatch.setattr(counting, "MAX_POSITIONS", 100)
    assert "up to 100 positions, and this one has 271" in openings(result_of(GREEDY), "O")


def test_an_entry_holds_values_moves_chances_and_faults():
    assert "XlllDllll" in excerpt(result_of(GREEDY).sides["O"].strategy, playable=True).entries
    part = excerpt(moody().sides["O"].strategy, playable=True)
    assert "LXL!0~1" in part.entries.split()
    assert (part.chances[1], part.faults) == ("0.8 0.1 0.1", ["crashes. ValueError: not today"])


@pytest.mark.full
def test_the_largest_3x3_play_page_is_under_200_kb():
    assert len(play_page(result_of("random")).encode()) < 200_000


def test_a_side_with_no_record_gets_no_play_page():
    with pytest.raises(BadInput, match=r"cannot be recorded as O.*no answer within 1 s"):
        play_page(hung())


def test_too_many_games_of_a_program_that_remembers_get_no_explorer(monkeypatch):
    monkeypatch.setattr("ttt._report.pages.excerpt.MAX_GAMES", 10)
    result = played_in_memory(recalls_the_opening, "X")
    assert "too many games for this page" in report_page(result, [])
    with pytest.raises(BadInput, match="It remembers earlier moves"):
        play_page(result)


def test_a_link_keeps_every_character_of_a_name():
    page = report_page(hung(), ["fixed/js/a#1%.js"], mended="fixed/js/a#1%.js")
    assert page.count('href="fixed/js/a%231%25.js"') == 2
    assert page.index("A fix was found") < page.index('id="sides"')


def test_a_report_on_a_huge_record_keeps_a_stated_part_and_stays_under_5_mb(monkeypatch):
    monkeypatch.setattr(counting, "MAX_POSITIONS", 0)
    game, noise = Game(6, 6, 6), "<\U0001f600" * 100
    boards = ("".join(marks).ljust(36, ".") for marks in product(".XO", repeat=11))
    answers = (Answer((35,), Fault("crash", f"{n}{noise}")) for n in range(60_000))
    strategy = Strategy(game, "O", zip(islice(boards, 60_000), answers, strict=True))
    result = result_of(GREEDY)
    side = result.sides["O"]
    found = side.counterexample._replace(start="." * 36, detail="<" * 10**7)
    side = side._replace(strategy=strategy, positions=len(strategy), counterexample=found)
    page = report_page(result._replace(game=game, sides={"X": side, "O": side}), [])
    assert len(page.encode()) < 5_000_000
    assert "of 60,000 positions" in page


@pytest.mark.parametrize(
    ("verdicts", "overall"),
    [
        (["proved"], "Proved"),
        (["proved", "unrefuted"], "Passed"),
        (["proved", "not run"], "Incomplete"),
        ([], "Incomplete"),
        (["proved", "not run", "failed"], "Failed"),
    ],
)
def test_the_suite_is_no_better_than_its_worst_claim(verdicts, overall):
    claims = [Claim("A claim.", "Z3", verdict, 1.0, "z3", "") for verdict in verdicts]
    assert f"<title>{overall}:" in suite_page(claims, {})
