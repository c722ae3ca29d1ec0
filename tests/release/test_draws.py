"""A `--draws` string that the release printed still repeats its refutation."""

import pytest

REPLAY = "replay --game 3x1:2 --side X"


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "moves", "printed", "harmless"),
    [
        ("by_integer", "''", "13", "12"),
        ("by_float", "''", "0.9999995", "0.5"),
        ("by_tiny_float", "''", "5.000000413701855e-10", "0.5"),
        ("by_two_draws", "''", "3,2", "2,3"),
        ("by_shuffle", "''", "1,1,0", "0,1,1"),
        ("by_sampled_draws", "''", "0.6946951959846,0.9026524020077001", "0.1,0.2"),
        ("on_second_turn", "1,0", "/7", "/6"),
    ],
)
def test_python_draws(cli, name, moves, printed, harmless):
    assert cli(f"{REPLAY} draws.py --option way={name} --moves {moves} --draws {printed}").code == 1
    assert (
        cli(f"{REPLAY} draws.py --option way={name} --moves {moves} --draws {harmless}").code == 0
    )


def test_draws_on_several_turns(cli):
    replay = "replay coin.py --side O --moves 0,3,1,4,2 --game 3x2:3"
    assert cli(f"{replay} --draws 2/1").code == 1
    assert cli(f"{replay} --draws 2/0").code == 0


def test_draws_that_came_from_random_games(cli):
    assert cli(f"{REPLAY} draws.py --moves 1,0 --draws s360/s362 --seed 1").code == 1
    assert cli("replay coin.py --side O --moves 0,5,1,4,2 --draws s10/s12 --seed 1").code == 1


@pytest.mark.usefixtures("_node")
def test_javascript_draws(cli):
    assert cli(f"{REPLAY} draws.js --moves '' --draws 0.6749999999999999").code == 1
    assert cli(f"{REPLAY} draws.js --moves '' --draws s621 --seed 1").code == 1
    assert cli(f"{REPLAY} draws.js --moves '' --draws 0.5").code == 0


def test_the_draws_in_a_new_result_repeat_it_too(cli, walk):
    found = walk("draws.py --option way=by_two_draws --game 3x1:2").json["sides"]["X"][
        "counterexample"
    ]
    assert (
        cli(f"{REPLAY} draws.py --option way=by_two_draws --moves '' --draws {found['draws']}").code
        == 1
    )
