"""The node host names each source of chance or time that it cannot enumerate, once it is used."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import pytest

from tests.subjects.runtimes.hosts import calling, hosting

CLOCK = "the clock"

# The top of a file, the body of its function, and the source that it uses.
USES = [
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
    ("", "require('crypto').pseudoRandomBytes(1);", "crypto"),
    ("", "require('crypto').generateKeySync('aes', { length: 128 });", "crypto"),
    ("", "require('crypto').getRandomValues(new Uint8Array(1));", "crypto"),
    ("", "crypto.getRandomValues(new Uint8Array(1));", "crypto"),
    ("", "Crypto.prototype.randomUUID.call(crypto);", "crypto"),
    ("", "return crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']).then(() => 2);", "crypto"),
    ("", "return require('os').loadavg()[0] > 999 ? 1 : 2;", "the state of the machine"),
    ("", "return require('fs').openSync('/dev/urandom') ? 1 : 2;", "/dev/urandom"),
    ("const born = new Date();", "return born.getFullYear() < 9 ? 1 : 2;", CLOCK),
    ("", "if (Date.now() - Date.now() > 100) console.warn('slow');", CLOCK),
    ("", "return structuredClone({ at: Date.now() }).at > 0 ? 1 : 2;", CLOCK),
    ("", "return [4, Date.now()];", CLOCK),
    ("", "return AbortSignal.timeout(500).aborted ? 1 : 2;", "a time limit"),
    ("", "require('child_process').execSync('echo');", "another program"),
    ("", "new (require('net').Socket)().on('error', () => {}).connect('no-such.sock').destroy();", "the network"),
    ("const odd = Math.random();", "return odd < 1e-9 ? 1 : 2;", "rolls made at import (Math.random)"),
]  # fmt: skip

HARMLESS = [
    ("", "const t = Date.now(); console.log(`${Date.now() - t} ms`, { t });"),
    ("const say = (text) => console.log('[ai] ' + text);", "say(performance.now().toFixed(2));"),
    ("", "const t = new Date(); console.log(((new Date() - t) / 1000).toFixed(1), t.getHours());"),
    ("", "console.time('a'); console.timeEnd('a'); process.stdout.write(Date() + '\\n');"),
    ("", "if (!(new Date() instanceof Date) || {} instanceof Date) return 1;"),
    ("", "console.log(JSON.stringify({ at: Number(Date.now().toFixed(1)) }), [Date.now()].join());"),
    ("const born = Date.now();", "document.title = 'up ' + Math.round(Date.now() - born);"),
    ("", "require('fs').appendFileSync('log', `${Date.now()}\\n`);"),
    ("const stats = { ms: 0, most: 0 };", "stats.ms += Date.now(); stats.most = Math.max(stats.ms, 1);"),
    ("", "setTimeout(() => {}, 300 + Math.random() * 400);"),
]  # fmt: skip


def engines(rows):
    """One file for all the rows, so that one process serves them."""
    return "\n".join(
        f"const row{n} = (() => {{ {top}\nreturn {{ move{n}(board) {{ {body}\nreturn 2; }} }}; }})();"
        for n, (top, body, *_) in enumerate(rows)
    )


ROWS = USES + HARMLESS


@pytest.fixture(scope="module")
def reply_of(tmp_path_factory):
    with hosting(
        tmp_path_factory.mktemp("rows"), engines(ROWS), "engine.js", function=None
    ) as host:
        yield lambda row: host.ask(**calling("row{0}.move{0}".format(ROWS.index(row))))


@pytest.mark.parametrize("row", USES, ids=lambda row: row[1])
def test_a_source_that_is_used_is_named(reply_of, row):
    reply = reply_of(row)
    assert (reply.error, reply.source) == ("", row[2])


@pytest.mark.parametrize("row", HARMLESS, ids=lambda row: row[1])
def test_a_time_that_is_only_printed_or_stored_is_harmless(reply_of, row):
    reply = reply_of(row)
    assert (reply.error, reply.value, reply.source) == ("", 2, "")


def test_temporal_now_is_a_clock(tmp_path):
    code = """
        const move = () => (Temporal.Now.instant().epochMilliseconds % 2 ? 1 : 2);
        const logs = () => console.log(Temporal.Now.instant().epochMilliseconds) ?? 4;
    """
    with hosting(tmp_path, code, "engine.js", ["--harmony-temporal"]) as host:
        assert [host.ask().source, host.ask(**calling("logs")).source] == [CLOCK, ""]


def test_chance_that_is_used_at_import_rules_out_a_proof(tmp_path):
    code = "const odd = Math.random() < 1e-9, move = () => 4;"
    with hosting(tmp_path, code, "engine.js") as host:
        assert host.ask().source == "rolls made at import (Math.random)"


def test_a_refusal_of_a_tainted_time_is_no_crash_of_the_engines(tmp_path):
    code = """\
        const { join } = require("path"), name = `${Date.now()}.log`;
        join("logs", name);
        const move = () => join("logs", name);
    """
    with hosting(tmp_path, code, "engine.js", describe=True, function="move") as host:
        assert host.loaded.skipped_lines == [2]
        assert host.ask("").lacked.startswith("a plain value")
