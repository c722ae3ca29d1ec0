"""The node host sees what steers an engine by what happens, whatever things are called."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import pytest

from tests.javascript_host import hosting, steering

CLOCK = "the clock"

# The top of a file, the body of its function, and what is seen to steer it.
STEERED = [
    ("", "return Date.now() % 2;", CLOCK),
    ("const clock = Date;", "return clock['no' + 'w']() > 0 ? 1 : 2;", CLOCK),
    ("const logTime = (t) => (t > 5 ? 1 : 2);", "return logTime(performance.now());", CLOCK),
    ("", "const console = { log: (t) => t < 0 }; return +console.log(Date.now());", CLOCK),
    ("", "return [0, 6].includes(new Date().getDay()) ? 1 : 2;", CLOCK),
    ("", "return new Set([7]).has(new Date().getHours()) ? 1 : 2;", CLOCK),
    ("", "return [1, 2].find(() => process.hrtime()[1]);", CLOCK),
    ("", "return `${process.uptime()}`[0] === '9' ? 1 : 2;", CLOCK),
    ("", "switch (new Date(Date.now()).getDay()) { case 9: return 1; } return 2;", CLOCK),
    ("", "return Math.floor(process.hrtime.bigint().toString().length / 9);", CLOCK),
    ("", "let n = 1; if (Date.now() < 0) console.log(n++); return n;", CLOCK),
    (
        "const pause = (ms) => new Promise((done) => setTimeout(done, ms));",
        "return Promise.race([pause(1000).then(() => 1), pause(0).then(() => pause(0))]);",
        CLOCK,
    ),
    ("", "return new Intl.DateTimeFormat('en').format() === '1/1/2000' ? 1 : 2;", CLOCK),
    ("", "return new Intl.DateTimeFormat('en').formatToParts()[0].value > 12 ? 1 : 2;", CLOCK),
    ("", "return process.pid > 1 ? 1 : 2;", "its process id"),
    ("", "return require('crypto').randomInt(2);", "crypto"),
    ("", "return require('os').loadavg()[0] > 999 ? 1 : 2;", "the state of the machine"),
    ("", "return require('fs').openSync('/dev/urandom') ? 1 : 2;", "/dev/urandom"),
    ("let calls = 0;", "return ++calls > 1e9 ? 1 : 2;", "calls"),
    ("let games = 0;", "if (board[0] === 'X') games += 1; return games % 25 ? 2 : 1;", "games"),
    ("const tick = ((n) => () => n++)(0);", "return tick() === 1e9 ? 1 : 2;", "n"),
    (
        "const t = new (class { #turn = 0; go() { return ++this.#turn > 99; } })();",
        "return +t.go();",
        "#turn",
    ),
    (
        "const ids = (function* () { for (var id = 0; ; id++) yield id; })();",
        "return ids.next().value > 99 ? 1 : 2;",
        "ids",
    ),
    ("const hits = [0]; const hit = (a) => ++a[0];", "return hit(hits) > 99 ? 1 : 2;", "hits"),
    (
        "const met = new Map([[0, 0]]);",
        "met.set(0, met.get(0) + 1); return +(met.get(0) > 99);",
        "met",
    ),
    ("const visits = {};", "visits[board] = (visits[board] ?? 0) + 1; return +(visits[board] > 999);", "visits"),
    ("const past = [];", "past.push(board); return past.length > 99 ? 1 : 2;", "past"),
    ("let box = { n: 0 };", "box = { n: box.n + 1 }; return box.n > 99 ? 1 : 2;", "box"),
    ("let last = '';", "const same = last[0] === board[0]; last = board; return +same;", "last"),
    ("let cross = false;", "if (board[4] === 'X') cross = true; return cross ? 1 : 2;", "cross"),
    ("let skill = 9; document.onclick = () => { skill = 1; };", "return +(skill > 5);", "skill"),
    ("function easy() { sloppy = true; }", "return typeof sloppy === 'undefined' ? 1 : 2;", "sloppy"),
    ("const rules = { deep: 9 }; const go = () => rules.deep--;", "return +(rules.deep > 5);", "deep"),
    ("const taken = []; const click = (n) => taken.push(n);", "return taken.length;", "taken"),
    (
        "const ai = (() => { let level = 9; return { set(to) { level = to; }, get: () => level } })();",
        "return +(ai.get() > 5);",
        "level",
    ),
]  # fmt: skip

HARMLESS = [
    ("", "const t = Date.now(); console.log(`${Date.now() - t} ms`, { t });"),
    ("const say = (text) => console.log('[ai] ' + text);", "say(performance.now().toFixed(2));"),
    ("", "const t = new Date(); console.log(((new Date() - t) / 1000).toFixed(1), t.getHours());"),
    ("", "console.time('a'); console.timeEnd('a'); process.stdout.write(Date() + '\\n');"),
    ("", "const t = Date.now(); if (Date.now() - t > 100) console.warn('slow');"),
    ("", "console.log(JSON.stringify({ at: Number(Date.now().toFixed(1)) }), [Date.now()].join());"),
    ("const born = Date.now();", "document.title = 'up ' + Math.round(Date.now() - born);"),
    ("", "require('fs').appendFileSync('log', `${Date.now()}\\n`);"),
    ("let asked = 0;", "console.log('call', asked++); if (asked % 9 === 0) console.log(asked);"),
    ("const stats = { ms: 0, most: 0 };", "stats.ms += Date.now(); stats.most = Math.max(stats.ms, 1);"),
    ("let nodes;", "nodes = 0; for (i = 0; i < board.indexOf('X') + 2; i++) if (++nodes > 99) return 1;"),
    ("const memo = {};", "memo[board] ??= 1; if (memo[board] !== 1) return 1;"),
    ("const found = [];", "if (!found.includes(board)) found.push(board);"),
    ("const diary = [];", "diary.push(board); console.log(diary.length);"),
    ("let table, ready = false;", "if (!ready) { table = [1]; ready = true; } if (!table[0]) return 1;"),
    ("let won = false;", "if (board[4] === 'X') won = true; if (won) document.title = 'I won';"),
    ("let wins = 0; document.onclick = () => wins++;", "document.title = `${wins} wins`;"),
    ("", "setTimeout(() => {}, 300 + Math.random() * 400);"),
]  # fmt: skip


def engines(rows):
    """One file for all the rows, so that one process serves them."""
    return "\n".join(
        f"const row{n} = (() => {{ {top}\nreturn {{ move{n}(board) {{ {body}\nreturn 2; }} }}; }})();"
        for n, (top, body, *_) in enumerate(rows)
    )


@pytest.fixture(scope="module")
def steered(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("steered"), engines(STEERED)) as host:
        yield host


@pytest.fixture(scope="module")
def harmless(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("harmless"), engines(HARMLESS)) as host:
        yield host


def play_row(host, row):
    assert not host.loaded.error
    return host.play(f"row{row}.move{row}")


@pytest.mark.parametrize("row", range(len(STEERED)), ids=lambda row: STEERED[row][1])
def test_what_steers_an_engine_is_seen(steered, row):
    assert steering(play_row(steered, row)) == {STEERED[row][2]}


@pytest.mark.parametrize("row", range(len(HARMLESS)), ids=lambda row: HARMLESS[row][1])
def test_what_is_only_printed_stored_or_overwritten_is_harmless(harmless, row):
    replies = play_row(harmless, row)
    assert steering(replies) == set()
    assert {reply.value for reply in replies} == {2}


def test_a_mood_stays_followed_when_a_call_sets_it_to_what_it_was(tmp_path):
    code = """
        let cross = false;
        function move(board) {
          if (board === "X........") cross = Math.floor(Math.random() * 100) === 42;
          else return cross ? 1 : 2;
        }
    """
    with hosting(tmp_path, code) as host:
        for script in ("e", "e42", "e41", "e40"):
            host.ask("X........", script)
        assert steering([host.ask("X...O...X")]) == {"cross"}
