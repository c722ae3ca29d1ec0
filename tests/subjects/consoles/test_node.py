"""Console programs for node: their rolls, clocks and timers."""

import pytest

import ttt
from tests.program_driver import counts
from tests.program_writer import COUNTS
from tests.subjects.consoles.running import WALK, responses, screen_of, write
from tests.support import SAMPLES, need_program


def test_node_has_its_rolls_forced_and_its_timers_shortened():
    need_program("node")
    with screen_of(SAMPLES / "programs" / "corners.js") as screen:
        _, opened, replied = responses(screen, "y", "4", script="e3")
    assert (opened.rolls.widths, replied.rolls.widths) == ((4,), ())
    assert "[O][ ][ ]\n[ ][X][ ]\n[ ][ ][O]" in replied.text


@pytest.mark.parametrize(
    "clock", ["Date.now()", "process.uptime()", "Intl.DateTimeFormat().format()"]
)
def test_node_is_seen_to_use_a_clock(tmp_path, clock):
    need_program("node")
    source = f"import fs from 'fs'; fs.readSync(0, Buffer.alloc(9)); console.log({clock} % 9)"
    with screen_of(write(tmp_path, "game.mjs", source)) as screen:
        started, ended = responses(screen, "1")
    assert (started.rolls.unenumerated, ended.rolls.unenumerated.source) == (None, "the clock")


@pytest.mark.parametrize(("wait", "source"), [(3_600_000, "a time limit"), (1, None)])
def test_a_node_timer_that_races_the_person_is_a_time_limit(tmp_path, wait, source):
    need_program("node")
    program = f"""const lines = require('readline').createInterface(process.stdin, process.stdout);
        const nap = setTimeout(() => {{}}, {wait});
        const ask = () => lines.question('? ', () => {{ clearTimeout(nap); lines.close() }});
        setTimeout(ask, 5)"""
    with screen_of(write(tmp_path, "game.js", program)) as screen:
        _, ended = responses(screen, "1")
    assert getattr(ended.rolls.unenumerated, "source", None) == source


@pytest.mark.parametrize(("source", "only_a_status"), [("process.exit(1)", True), ("x.y", False)])
def test_an_exit_on_purpose_is_told_from_an_uncaught_error(tmp_path, source, only_a_status):
    need_program("node")
    with screen_of(write(tmp_path, "game.js", source)) as screen:
        (ended,) = responses(screen)
    assert (ended.state, ended.only_a_status) == ("crashed", only_a_status)


@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("game.js", "const { pick } = require('./pick.cjs');"),
        ("game.mjs", "import { pick } from './pick.cjs';"),
        ("game.mjs", "import { pick } from './pick.mjs';"),
    ],
)
def test_a_program_is_rewritten_with_all_that_it_loads(tmp_path, name, top):
    """Fails if node drops `require.extensions` or `module.register`, which the loader needs."""
    need_program("node")
    pick = "pick = (items) => items[Math.random() * items.length | 0];"
    write(tmp_path, "pick.cjs", f"exports.{pick}")
    write(tmp_path, "pick.mjs", f"export const {pick}")
    source = f"{top} console.log(pick('abc'), Math.random() < 0.5 ? 'low' : 'high');"
    with screen_of(write(tmp_path, name, source)) as screen:
        (ended,) = responses(screen, script="e2,0")
    assert (ended.text, ended.rolls.widths, ended.rolls.unenumerated) == ("c low\n", (3, 2), None)


@pytest.mark.full
def test_a_node_program_is_walked_to_the_counts_of_its_engine(tmp_path):
    need_program("node")
    source = (SAMPLES / "programs" / "corners.js").read_text().replace("[0, 2, 6, 8]", "[0]")
    result = ttt.verify(write(tmp_path, "game.js", source), menu=["y"], **WALK)
    assert (result.verdict, counts(result)) == ("refuted", {"X": COUNTS["first-free"]["X"]})
