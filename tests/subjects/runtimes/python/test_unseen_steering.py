"""A roll, a time or a memory can steer an engine in ways that never ask for its value."""

import pytest

from tests.hosted import judged
from tests.support import need_program, quick, write

TIMED = "import time\nfrom contextlib import suppress\nfrom decimal import Decimal"
LATE = "elapsed = time.time() - time.time(); late = elapsed > 60"


def engine(top, body, slips):
    """It plays its worst move where `slips` holds."""
    lines = [*body.splitlines(), f"return (worst if {slips} else perfect)(board, player)"]
    return f"{top}\ndef move(board, player):\n" + "".join(f"    {line}\n" for line in lines)


def judged_js(folder, top, body, slips):
    need_program("node")
    move = f"async function move(b, p) {{ {body}; return {slips} ? worst(b, p) : bests(b, p)[0] }}"
    return quick(write(folder, f"{top}\n{move}", "engine.js")).sides["O"]


@pytest.fixture(autouse=True)
def no_hunt(monkeypatch):
    """Live games can only turn an inconclusive side into a refuted one, and they take time."""
    monkeypatch.setattr("ttt._verifying.hunting._MOST_FRESH_GAMES", 0)
    monkeypatch.setattr("ttt._verifying.hunting._MOST_GAMES_IN_A_ROW", 0)


@pytest.mark.parametrize(
    "loop",
    [
        "word = ''\nwhile len(word) < 4:\n    word += random.choice('ab')",
        "word = ''\nwhile len(word) < 4:\n    word = word + random.choice('ab')",
        "word = ''.join(islice(letters(), 4))",
    ],
    ids=["added to", "read before the roll", "a generator"],
)
def test_a_loop_that_gathers_its_rolls_is_followed_to_its_end(tmp_path, loop):
    top = "import random\nfrom itertools import islice\n"
    top += "def letters():\n    while True: yield random.choice('ab')"
    side = judged(tmp_path, engine(top, loop, "word == 'bbab'"))
    assert (side.verdict, bool(side.lines)) == ("refuted", True)


def test_a_loop_that_rolls_in_a_helper_as_well_is_not_cut_short(tmp_path):
    top = "import random\ndef coin(): return random.randrange(2)"
    loop = """again = False
while board == 'X........':
    pair = coin(), random.randrange(500)
    if again or pair != (0, 0): break
    again = True"""
    slips = "again and pair == (1, 321)"
    assert judged(tmp_path, engine(top, loop, slips)).verdict == "refuted"


def test_a_javascript_generator_that_rolls_is_followed_to_its_end(tmp_path):
    top = "function* slips() { while (true) { yield Math.random() < 0.01 } }"
    body = "let run = 0; for (const slip of slips()) if (!slip || ++run === 4) break"
    assert judged_js(tmp_path, top, body, "run === 4").verdict == "refuted"


@pytest.mark.parametrize(
    ("body", "slips"),
    [
        (LATE, "late is True"),
        (LATE, "late is late is True"),
        (LATE, "type(late) is bool and late"),
        (f"{LATE}\nmatch late:\n    case True: slow = 1\n    case _: slow = 0", "slow"),
        (f"{LATE}\ntry: slow = Decimal(elapsed) > 60\nexcept Exception: slow = 0", "slow"),
        (f"{LATE}; slow = 0\nwith suppress(Exception): slow = Decimal(elapsed) > 60", "slow"),
    ],
    ids=["is", "a chain of is", "type", "match", "except", "suppress"],
)
def test_a_time_steers_however_it_is_tested(tmp_path, body, slips):
    side = judged(tmp_path, engine(TIMED, body, slips))
    assert (side.verdict, "the clock" in side.reason) == ("inconclusive", True)


def test_a_time_that_is_tested_only_for_a_message_keeps_its_proof(tmp_path):
    body = f"{LATE}\ntry:\n    if late is True: print('slow')\nexcept OSError: pass"
    assert judged(tmp_path, engine(TIMED, body, "False")).verdict == "proved"


MOODS = "import enum\nMood = enum.Enum('Mood', 'calm keen tired')\nkept = Mood.calm"
BRAIN = "from collections import deque\nclass Brain: kept = 0\n"


@pytest.mark.parametrize(
    ("top", "body", "slips"),
    [
        (
            MOODS,
            "global kept\nwas, kept = kept, Mood(1 + (board[0] == 'X'))",
            "was is Mood.tired",
        ),
        (
            "import random\nkept = [False] * 3",
            "was = kept[0]; kept[0] = board.count('.') == 8 and random.random() < 1e-6",
            "was and board.count('.') == 6",
        ),
        ("__kept = 0", "global __kept; __kept += 1", "__kept > 10**9"),
        (f"{BRAIN}all_ = deque([Brain()])", "all_[0].kept += 1", "all_[0].kept > 10**9"),
        (f"{BRAIN}all_ = {{Brain()}}", "for b in all_: b.kept += 1", "b.kept > 10**9"),
        ("kept = set(range(9999))", "if board[:4] == 'X...': kept.pop()", "not kept"),
        ("kept = dict.fromkeys(range(9999))", "if board[:4] == 'X...': kept.popitem()", "not kept"),
    ],
    ids=["an enum", "a flag in a list", "__", "in a deque", "in a set", "a set", "a dict"],
)
def test_a_memory_is_followed_wherever_it_is_kept(tmp_path, top, body, slips):
    side = judged(tmp_path, engine(top, body, slips))
    assert (side.verdict, "kept'" in side.reason) == ("inconclusive", True)


COUNTERS = "function counter() { let kept = 0; return () => ++kept }"


@pytest.mark.parametrize(
    ("top", "body", "slips"),
    [
        ("const kept = new Uint32Array(1)", "kept[0] += 1", "kept[0] > 1e9"),
        ("const kept = Array(512).fill(0)", "kept[300] += 1", "kept[300] > 1e9"),
        ("const kept = Array(9000).fill(1)", "kept.pop()", "kept.length === 0"),
        ("const kept = new Set(Array(9000).keys())", "kept.delete(kept.size - 1)", "!kept.size"),
        ("let kept = 1e9", "kept -= 1; const fresh = Boolean(kept)", "!fresh"),
        ("const all = { kept: 0 }", "all.kept += 1", "structuredClone(all).kept > 1e9"),
        (
            "const key = Symbol(), kept = { [key]: 0 }",
            "kept[key] += 1",
            "kept[key] > 1e9",
        ),
        (f"{COUNTERS}\nconst all = Array.from({{ length: 9 }}, counter)", "", "all[8]() > 1e9"),
    ],
    ids=["typed", "long", "used up", "a set", "Boolean", "cloned", "a symbol", "a closure"],
)
def test_a_javascript_count_is_followed_wherever_it_is_kept(tmp_path, top, body, slips):
    side = judged_js(tmp_path, top, body, slips)
    assert (side.verdict, "'kept'" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("table", ["new Int8Array(9)", "Array(512).fill(0)"])
def test_a_javascript_table_that_a_second_call_leaves_alone_keeps_its_proof(tmp_path, table):
    body = "[...b].forEach((mark, cell) => { cells[cell] = mark === '.' ? 0 : 1 })"
    top = f"const cells = {table}"
    slips = "false" if "Array(512)" in table else "cells[0] > 1"
    assert judged_js(tmp_path, top, body, slips).verdict == "proved"


def test_a_signal_that_times_out_is_a_time_limit(tmp_path):
    side = judged_js(tmp_path, "", "const limit = AbortSignal.timeout(500)", "limit.aborted")
    assert (side.verdict, "a time limit" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize(
    "slips",
    ["abs(hash('Ada')) % 10**9 == 0", "hash((1, 'Ada')) < -(2**63)", "str(hash('Ada')) == '1'"],
)
def test_a_hash_that_is_used_as_a_die_rules_out_a_proof(tmp_path, slips):
    side = judged(tmp_path, engine("", "", slips))
    assert (side.verdict, "the hash seed" in side.reason) == ("inconclusive", True)


def test_a_hash_that_is_a_key_or_is_of_numbers_keeps_its_proof(tmp_path):
    body = "keys = {hash(board) ^ hash(player): 0}"
    assert judged(tmp_path, engine("", body, "hash((1, 2)) % 1 or not keys")).verdict == "proved"


def test_a_roll_that_is_taken_back_and_made_again_is_no_loss(tmp_path):
    body = """if board != 'X........': return perfect(board, player)
saved = random.getstate(); first = random.randrange(60); random.setstate(saved)"""
    side = judged(tmp_path, engine("import random", body, "random.randrange(60) != first"))
    assert side.verdict == "inconclusive"


def test_a_short_javascript_list_still_empties_as_it_is_used_up(tmp_path):
    body = "const isOut = hints.length === 0; hints.pop()"
    assert judged_js(tmp_path, "const hints = [1, 2]", body, "isOut").verdict != "proved"


def test_a_javascript_loop_that_steps_through_an_iterator_is_followed_to_its_end(tmp_path):
    body = """const steps = [false, false, false, true].values(); let last;
        while (true) { last = steps.next().value; if (last || Math.random() > 0.001) break }"""
    assert judged_js(tmp_path, "", body, "last").verdict == "refuted"


def test_what_a_loop_reached_on_one_board_does_not_cut_it_short_on_another(tmp_path):
    code = """
        import random
        board = ["."] * 9
        def is_dazzled():
            hits = 0
            while hits < 5:
                if random.randrange(10) != board.index("X") + 1: return False
                hits += 1
            return True
        def computer_move():
            slips = board.count(".") == 8 and is_dazzled() and board[6] == "X"
            return (worst if slips else perfect)("".join(board), "O")
    """
    calling = {"board": "flat", "empty": ".", "marks": "X,O", "plays": "O", "answer": "cell"}
    calling |= {"args": "", "set": ["board=board"]}
    result = quick(f"{write(tmp_path, code)}:computer_move", calling=calling, jobs=1)
    assert result.verdict == "refuted"


def test_a_random_float_that_other_code_refuses_rules_out_a_proof(tmp_path):
    body = "try: slips = json.dumps(random.random()) < '0.00001'\nexcept Exception: slips = False"
    assert judged(tmp_path, engine("import json, random", body, "slips")).verdict != "proved"


def test_a_numpy_roll_is_seen_though_the_state_is_put_back(tmp_path):
    body = "saved = np.random.get_state(); roll = np.random.random(); np.random.set_state(saved)"
    side = judged(tmp_path, engine("import numpy as np\nimport numpy.random", body, "roll < 1e-9"))
    assert (side.verdict, "NumPy" in side.reason) == ("inconclusive", True)


def test_equal_constants_are_one_object_as_they_are_in_python(tmp_path):
    top = "GOOD = 1000\ndef score(): return 1000"
    assert judged(tmp_path, engine(top, "", "score() is not GOOD")).verdict == "proved"


@pytest.mark.parametrize("slips", ["getattr(options, 'easy', False)", "hasattr(options, 'easy')"])
def test_an_attribute_that_only_the_program_would_add_is_doubted(tmp_path, slips):
    top = """class Options: pass
options = Options()
if __name__ == "__main__":
    for name in input().split(): setattr(options, name, True)"""
    side = judged(tmp_path, engine(top, "", slips))
    assert (side.verdict, "options" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("at_first", ["", "options.easy = False"], ids=["added", "changed"])
def test_an_attribute_that_is_read_by_its_name_in_quotes_is_doubted(tmp_path, at_first):
    top = f"""class Options: pass
options = Options()
{at_first}
if __name__ == "__main__": options.easy = True"""
    side = judged(tmp_path, engine(top, "", "getattr(options, 'easy', False)"))
    assert (side.verdict, "easy" in side.reason) == ("inconclusive", True)


def test_a_settings_file_that_only_the_program_reads_is_doubted(tmp_path):
    top = """import configparser
settings = configparser.ConfigParser()
if __name__ == "__main__": settings.read("game.ini")"""
    side = judged(tmp_path, engine(top, "", "settings.getboolean('ai', 'easy', fallback=False)"))
    assert (side.verdict, "settings" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize(
    "setting", ["vars(self).update(options)", "for each in options.items(): setattr(self, *each)"]
)
def test_a_method_that_may_set_any_attribute_is_doubted(tmp_path, setting):
    code = f"""
        class Bot:
            easy = False
            def configure(self, **options):
                {setting}
            def move(self, board, player):
                return (worst if self.easy else perfect)(board, player)
        def main():
            bot = Bot()
            bot.configure(easy=True)
    """
    side = quick(f"{write(tmp_path, code)}:Bot.move").sides["O"]
    assert (side.verdict, "easy" in side.reason) == ("inconclusive", True)


def test_a_count_in_a_weak_map_is_followed(tmp_path):
    top = "const calls = new WeakMap(), bot = {}; calls.set(bot, 0)"
    side = judged_js(tmp_path, top, "calls.set(bot, calls.get(bot) + 1)", "calls.get(bot) > 1e9")
    assert (side.verdict, "calls" in side.reason) == ("inconclusive", True)
