"""Results that an earlier ttt wrote still open whole. Never write these samples again."""

import json

import pytest

from tests.page_results import stored
from tests.support import SAMPLES, run_here
from ttt._formats.result.writing import to_json
from ttt._model.results import LeftOut

ONE_ENGINE = ["result-1", "refuted-1", "from-any-1", "shards-1/1", "program-1", "function-1"]
ONE_ENGINE += ["claims-1"]
NEVER_READ_BACK = {"odds", "assumptions"}  # the first assumption is in this version's words


def assert_holds(written, saved):
    """All that was saved is written again. New keys may come with it."""
    if not isinstance(saved, dict):
        assert written == saved
        return
    for key in saved.keys() - NEVER_READ_BACK:
        assert_holds(written[key], saved[key])


@pytest.mark.parametrize("name", ONE_ENGINE)
def test_nothing_is_lost_in_reading(name):
    saved = json.loads((SAMPLES / name / "result.json").read_text("utf-8"))
    assert_holds(json.loads(json.dumps(to_json(stored(name)))), saved)


def test_a_program_has_its_menus_and_what_was_left_out():
    result = stored("program-1")
    assert (result.sides["X"].scope, result.label.call, result.menus) == ("games", "", (("1",),))
    reason = "it is no game against the computer: it is for two people"
    assert result.left_out == (LeftOut(("2",), reason),)


def test_a_function_has_its_call():
    result = stored("function-1")
    assert (result.sides["X"].scope, result.label.call) == ("positions", "(board, me)")


def test_a_result_from_before_scopes_claims_only_positions():
    result = stored("result-1")
    assert (result.sides["X"].scope, result.menus, result.left_out) == ("positions", (), ())


@pytest.mark.parametrize(("name", "code"), [("function-1", 0), ("program-1", 1), ("claims-1", 1)])
def test_check(name, code):
    assert run_here("check", SAMPLES / name).returncode == code
