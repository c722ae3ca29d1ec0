"""The host's timers do not wait, but an engine must play under them as it does under node's."""

import pytest

from tests.support import need_program, quick, write

TOP = """
const sleep = (ms) => new Promise((go) => setTimeout(go, ms));
const good = (b) => bests(b, "O")[0], bad = (b) => worst(b, "O");
"""
RACES = {
    "a deadline and real work": """
        const search = (async () => {
            for (let n = 0; n < 5; n++) await new Promise((go) => setImmediate(go));
        })();
        let timer;
        const late = new Promise((go) => { timer = setTimeout(() => go(bad(b)), 60000) });
        const cell = await Promise.race([search.then(() => good(b)), late]);
        clearTimeout(timer);
        return cell;
    """,
    "one long wait and many short ones": """
        const slow = async () => { for (let n = 0; n < 20; n++) await sleep(10); return bad(b) };
        return Promise.race([sleep(15).then(() => good(b)), slow()]);
    """,
    "an interval": """
        let cell = bad(b);
        const thinking = setInterval(() => { cell = good(b) }, 1);
        await sleep(20);
        clearInterval(thinking);
        return cell;
    """,
}


def side_of(folder, body, top=""):
    need_program("node")
    code = f"{TOP}{top}\nasync function move(b, p) {{ {body} }}"
    return quick(write(folder, code, "engine.js")).sides["O"]


@pytest.mark.parametrize("body", RACES.values(), ids=list(RACES))
def test_a_race_goes_as_it_really_would_and_proves_nothing(tmp_path, body):
    side = side_of(tmp_path, body)
    assert (side.verdict, "the clock" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize(
    "pause", ["await require('util').promisify(setTimeout)(5)", "setTimeout(() => {}, 5).unref()"]
)
def test_a_timer_has_what_nodes_own_have(tmp_path, pause):
    assert side_of(tmp_path, f"{pause}; return good(b)").verdict == "proved"


def test_a_timer_that_a_move_leaves_behind_still_fires(tmp_path):
    body = "setTimeout(() => { sleepy = true }, 0); return sleepy ? bad(b) : good(b)"
    assert side_of(tmp_path, body, top="let sleepy = false").verdict == "refuted"
