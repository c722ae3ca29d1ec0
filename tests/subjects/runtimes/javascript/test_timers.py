"""The host's timers do not wait, but an engine must play under them as it does under node's."""

import pytest

from tests.subjects.runtimes.hosts import calling, hosting

TOP = """
const sleep = (ms) => new Promise((go) => setTimeout(go, ms));
let sleepy = false;
"""
RACES = {
    "a deadline and real work": """
        const search = (async () => {
            for (let n = 0; n < 5; n++) await new Promise((go) => setImmediate(go));
        })();
        let timer;
        const late = new Promise((go) => { timer = setTimeout(() => go(5), 60000) });
        const cell = await Promise.race([search.then(() => 3), late]);
        clearTimeout(timer);
        return cell;
    """,
    "one long wait and many short ones": """
        const slow = async () => { for (let n = 0; n < 20; n++) await sleep(10); return 5 };
        return Promise.race([sleep(15).then(() => 3), slow()]);
    """,
    "an interval": """
        let cell = 5;
        const thinking = setInterval(() => { cell = 3 }, 1);
        await sleep(20);
        clearInterval(thinking);
        return cell;
    """,
}
PAUSES = [
    "await require('util').promisify(setTimeout)(60000); return 3;",
    "setTimeout(() => {}, 5).unref(); return 3;",
    "clearTimeout(setTimeout(() => { throw new Error('too slow'); }, 1));"
    " return Promise.race([sleep(5000).then(() => 5), sleep(10).then(() => 3)]);",
]
LEAVES_ONE = "setTimeout(() => { sleepy = true }, 0); return sleepy ? 5 : 3;"
BODIES = [*RACES.values(), *PAUSES, LEAVES_ONE]


@pytest.fixture(scope="module")
def reply_of(tmp_path_factory):
    code = TOP + "\n".join(
        f"async function move{n}() {{ {body} }}" for n, body in enumerate(BODIES)
    )
    with hosting(tmp_path_factory.mktemp("timers"), code, "engine.js", function=None) as host:
        yield lambda body: host.ask(**calling(f"move{BODIES.index(body)}"))


@pytest.mark.parametrize("body", RACES.values(), ids=list(RACES))
def test_a_race_goes_as_it_really_would_and_rules_out_a_proof(reply_of, body):
    reply = reply_of(body)
    assert (reply.value, reply.source) == (3, "the clock")


@pytest.mark.parametrize("body", PAUSES)
def test_timers_that_speed_cannot_reorder_are_harmless(reply_of, body):
    reply = reply_of(body)
    assert (reply.value, reply.source) == (3, "")


def test_a_timer_that_a_move_leaves_behind_still_fires(reply_of):
    assert [reply_of(LEAVES_ONE).value for _ in range(2)] == [3, 5]
