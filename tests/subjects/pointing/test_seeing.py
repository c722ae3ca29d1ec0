"""Finding places and telling marks, with no browser and no window."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.screens import board
from ttt._model.obstacles.of_screens import BoardHidden
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.layout import Layout
from ttt._subjects.pointing.marks import Marks
from ttt._subjects.pointing.places import find_areas
from ttt._subjects.pointing.session import PointerSession
from ttt._subjects.runtimes.pointer_messages import Command, Observation, Report, RollsTaken

FEATURES = {
    ".": set(),
    "x": {"text:X"},
    "o": {"text:O"},
    "d": {"class:disabled"},
    "O": {"text:O", "class:disabled"},
    "h": {"class:hint"},
    "#": {"pixel:dark"},
    "%": {"pixel:words"},
}


def appearances(picture):
    return tuple(frozenset(FEATURES[symbol]) for symbol in picture)


def observations(*pictures):
    return tuple(Observation(appearances(picture), RollsTaken()) for picture in pictures)


def after_one_turn():
    marks = Marks(appearances("........."))
    assert marks.note_my_move(0, observations("x...o...."))
    marks.note_reply(marks.find_reply(observations("x...o....")))
    assert marks.note_my_move(1, observations("xx..o...."))
    return marks


@pytest.mark.parametrize(
    ("pictures", "cells"),
    [
        pytest.param(["xx..o...."], (), id="no reply"),
        pytest.param(["xxddodddd"], (), id="all disabled"),
        pytest.param(["xxOdodddd"], (2,), id="a reply, and all disabled"),
        pytest.param(["xx..o..h.", "xxo.o...."], (2,), id="a flash before the reply"),
        pytest.param(["xxo.o..h."], (2,), id="a hint beside the reply"),
        pytest.param(["xxo.o....", "........."], (2,), id="wiped"),
        pytest.param(["xxo.o....", "....o...."], (2,), id="wiped, and a new game opened"),
        pytest.param(["xxo.o....", "###%#####"], (2,), id="covered, with words on a free cell"),
        pytest.param(["xxo.o....", "xxooo...."], (2, 3), id="two moves"),
        pytest.param(["xxooooooo"], (2, 3, 5, 6, 7, 8), id="every free cell"),
        pytest.param(["xxOOoOddd"], (2, 3, 5), id="three moves, and all disabled"),
        pytest.param(["xo..o...."], (1,), id="a taken cell"),
    ],
)
def test_the_reply_is_told_from_other_changes(pictures, cells):
    assert after_one_turn().find_reply(observations(*pictures)).cells == cells


@pytest.mark.parametrize("picture", [".........", "###%#####", "xx#%o....", ""])
def test_no_reply_is_guessed_from_a_board_that_cannot_be_read(picture):
    assert after_one_turn().find_reply(observations(picture)) is None


def test_a_first_reply_is_told_from_a_hint_by_how_the_persons_mark_appearances():
    marks = Marks(appearances("........."))
    assert not marks.note_my_move(0, observations("h........", "........."))
    assert marks.note_my_move(0, observations("x..ho...."))
    assert marks.find_reply(observations("x..ho....")).cells == (4,)


class Recorded(Instance):
    def __init__(self, *pictures):
        self.pictures = list(pictures)

    def perform(self, command: Command) -> Report:
        return Report(observations(self.pictures.pop(0)), is_idle=True)

    def picture(self):
        return b""

    def close(self):
        pass


def test_an_ignored_click_is_made_again_and_a_hidden_reply_is_an_obstacle():
    run = Recorded("....o....", "....o....", "x...o....", "#########")
    session = PointerSession(
        run, Layout(is_taken=dict.fromkeys(appearances("o"), True)), "e", faithful=False
    )
    seen = session.act("top left", "e")
    assert board(seen) == "m...t...."
    assert seen.excuse == BoardHidden()
    assert "wiped or covered" in str(seen.excuse)
    assert session.act("top left", "e").shown == seen.shown
    assert session.fork() is None


def test_an_opening_in_a_style_not_seen_before_is_still_a_mark():
    blank = appearances(".........")
    layout = Layout(is_taken=dict.fromkeys(blank, False), blank=dict(enumerate(blank)))
    assert layout.opening(appearances("..o......")).theirs == {2}
    assert layout.opening(appearances("ddddddddd")).theirs == set()


@settings(max_examples=40, derandomize=True)
@given(
    spacing=st.integers(70, 190),
    gap=st.sampled_from([0, 4, 12]),
    corner=st.tuples(st.integers(0, 30), st.integers(0, 100)),
    taken=st.integers(0, 9),
)
def test_places_are_found_wherever_the_board_is_drawn(spacing, gap, corner, taken):
    def outcome(point):
        (column, x), (row, y) = (
            divmod(at - edge, spacing) for at, edge in zip(point, corner, strict=True)
        )
        is_on_a_tile = {row, column} <= {0, 1, 2} and max(x, y) < spacing - gap
        return f"{3 * row + column:.0f}" if is_on_a_tile and 3 * row + column != taken else None

    areas = find_areas((600, 700), outcome)
    assert len(areas) == 9
    for cell, area in enumerate(areas):
        corners = [(area.left, area.top), (area.left + area.width, area.top + area.height)]
        assert cell == taken or set(map(outcome, corners)) == {str(cell)}


@pytest.mark.parametrize(("taken", "count"), [(None, 8), (0, 8), (4, 10)])
def test_a_board_that_fills_its_surface_takes_few_clicks(taken, count):
    clicks = []

    def outcome(point):
        clicks.append(point)
        cell = int(point[1] // 200 * 3 + point[0] // 100)
        return None if cell == taken else str(cell)

    middles = [area.middle for area in find_areas((300, 600), outcome)]
    assert middles == [(x, y) for y in (100, 300, 500) for x in (50, 150, 250)]
    assert len(clicks) == count


def test_a_row_of_buttons_is_no_board():
    assert find_areas((300, 300), lambda point: f"button {point[0] // 100}") == ()
