"""The Python host loads a file as people write it, and owns up to what it could not give it."""

import pytest

from tests.subjects.runtimes.hosts import hosting, python_engine

pytestmark = pytest.mark.covers_children


@pytest.mark.parametrize(
    "top",
    [
        "while True:\n    try: int(input())\n    except: print('again')",
        "name = sys.stdin.readline()\nprint(name)\nsys.exit()",
        "os.system('clear')\nwhile True: time.sleep(100)",
        "import pygame\nsize = pygame.display.get_size()[0] // 3\n"
        "while True:\n    for event in pygame.event.get(): pass",
        "import tkinter as tk\nfrom tkinter import messagebox\n"
        "class App(tk.Tk):\n    def __init__(self):\n        super().__init__()\n"
        "        self.title('x')\nApp().mainloop()",
        "while True:\n    first = random.choice('XO')\n    input()",
    ],
)
def test_game_loops_prompts_and_windows_do_not_get_in_the_way(engine, top):
    reply = engine("", top).ask()
    assert (reply.value, reply.source, reply.stand_in_used) == (3, "", "")


def test_the_lines_that_did_not_run_in_full_are_listed(tmp_path):
    code = """\
        from turtle import *
        with Screen() as screen: screen.pen["a"] = forward(10)
        name = input()
        print(name)
        wide = screen.width() > 3
        def move(board, player): return 5 if wide else 3
    """
    with hosting(tmp_path, code, describe=True) as host:
        assert host.loaded.skipped_lines == [3, 4, 5]
        assert host.ask(probe="move = engine.move").stand_in_read == "turtle"


@pytest.mark.parametrize(
    ("top", "body", "facts"),
    [
        (
            "import tkinter\nlevel = tkinter.StringVar()",
            "if level.get() == 'hard': return 5",
            {"stand_in_read": "tkinter"},
        ),
        ("import pygame", "width, height = [pygame.size()]", {"stand_in_used": "pygame"}),
        ("", "return int(input())", {"stand_in_read": "input()", "waited": True}),
        ("", "input('Press Enter')", {"stand_in_read": "", "value": 3}),
        ("import pygame", "while True: pygame.display.flip()", {"waited": True}),
    ],
)
def test_what_a_call_did_with_a_stand_in_is_in_its_reply(engine, top, body, facts):
    reply = engine(body, top).ask()
    assert {name: getattr(reply, name) for name in facts} == facts


IN_ITS_PROGRAM = "if __name__ == '__main__':\n    import heapq"


@pytest.mark.parametrize(
    ("body", "lacked"),
    [
        ("import no_such_module", "the module no_such_module"),
        ("xrange(9)", "Python 2"),
        ("raise MemoryError", "more memory"),
        ("os.get_terminal_size()", "something on its own machine"),
        ("open('logs/moves.txt', 'a')", "logs/moves.txt"),
        ("heapq.heapify([])", "the heapq that its program sets"),
    ],
)
def test_a_crash_for_want_of_something_says_what(engine, body, lacked):
    assert lacked in engine(body, IN_ITS_PROGRAM).ask().lacked


@pytest.mark.parametrize("body", ["baord", "return board + 1", "random.choice([])"])
def test_a_crash_of_its_own_has_no_excuse_and_none_of_ttts_lines(engine, body):
    reply = engine(body, IN_ITS_PROGRAM).ask()
    assert (reply.lacked, reply.waited, reply.stand_in_used) == ("", False, "")
    assert ("engine.py" in reply.error, "_subjects" in reply.error) == (True, False)


@pytest.mark.parametrize("call", ["engine.move(board)", "assign(int, 'board', board)"])
def test_an_error_in_an_adapter_is_not_the_engines(engine, call):
    assert "its adapter" in engine("").ask(probe=f"move = lambda board, player: {call}").lacked


def test_an_async_move_is_waited_for(engine):
    host = engine("")
    assert not host.reload("async def move(board, player): return 7").error
    assert host.ask().value == 7


def test_a_native_move_may_ask_for_the_game_anywhere(engine):
    host = engine("")
    for parameters in ("board, player, game", "game, board, player"):
        assert not host.reload(f"def move({parameters}): return [player, game.k]").error
        assert host.ask().value == ["O", 3]


def test_a_limit_stops_a_call(engine):
    assert engine("while True: pass").ask(limit=0.01).timed_out
    assert engine("").ask(limit=9).value == 3


@pytest.mark.parametrize(
    ("value", "sent"),
    [
        ("(1.5, None, 'a', -1)", [1.5, None, "a", -1]),
        ("[2**70, math.inf]", [{"repr": "a huge number"}, {"repr": "inf"}]),
        ("{4}", {"set": [4], "even": False}),
        ("{'cell': 4}", {"dict": [["cell", 4]]}),
        ("type('Move', (), {'__slots__': ('row',)})()", {"dict": [["row", None]]}),
        ("object()", {"repr": "<builtins.object object>"}),
        ("chr(0xD800)", "\\ud800"),
    ],
)
def test_any_value_can_be_sent(engine, value, sent):
    assert engine(f"return {value}").ask().value == sent


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print 'hello'", "is written in Python 2"),
        ("cells = xrange(9)", "is written in Python 2"),
        ("1 / 0", "fails while loading: ZeroDivisionError"),
        ("import no_such_module", "install it"),
        ("def play(board): pass", "no function 'move'. Its functions are: play."),
        ("def move(board): pass", "cannot be called as move(board, player)"),
    ],
)
def test_a_file_that_cannot_load_is_told_why(engine, code, said):
    assert said in engine("").reload(code).error


def test_a_syntax_error_is_shown(tmp_path):
    refusal = pytest.raises(ValueError, match=r"line 1: .* Correct it\.\n    cells = \(1, 2")
    with refusal, hosting(tmp_path, "cells = (1, 2\n"):
        pass


def test_an_adapter_must_have_a_move(tmp_path):
    refusal = pytest.raises(ValueError, match="its adapter has no function move")
    with refusal, hosting(tmp_path, "", adapter="play = print"):
        pass


DESCRIBED = """
    import enum, functools
    Mark = enum.Enum("Mark", "X O")
    depth = 9
    @functools.cache
    def search(board, mark: Mark, *more, deep=True): return cells
    async def think(board, player: str): pass
    class Bot:
        def __init__(self): self.level = 2
        def go(self, board): pass
    class Needy:
        def __init__(self, window): pass
        def go(self, board): pass
        @staticmethod
        def pick(board): pass
    class Made:
        def go(self): pass
    made = Made()
"""


def test_a_file_is_described(tmp_path):
    with hosting(tmp_path, DESCRIBED, describe=True, function="Bot.go") as host:
        functions = {function.name: function for function in host.loaded.functions}
        assert host.loaded.data == {"cells": None, "depth": 9, "Bot.level": 2}
    assert list(functions) == ["search", "think", "Bot.go", "Needy.go", "Needy.pick", "made.go"]
    search, think, go, needy, pick, made = functions.values()
    assert (needy.parameters[0].name, needy.for_the_class) == ("window", 1)
    assert [each.takes for each in search.parameters] == ["", "enum", "flag"]
    assert (search.open, search.parameters[2].by_keyword, think.is_async) == (True, True, True)
    assert [each.needs_instance for each in (go, pick, made)] == [True, False, False]


def test_a_probe_can_start_from_the_data_as_it_was_loaded(engine):
    top = """import functools
calls, past, table = 0, [], {}
class Bot:
    level = 0
    kept = property(lambda self: past)
    @staticmethod
    def tire(): Bot.level += 1; Bot.tired = hasattr(Bot, 'tired')
def counter(n=0):
    def tick():
        nonlocal n
        return (n := n + 1)
    return tick
tick, add = counter(), functools.partial(table.setdefault)
both = ([], Bot().tire, Bot().__init__)"""
    body = "global calls\ncalls += 1; past.append(0); add(calls); both[0].append(0); Bot.tire()\n"
    host = engine(
        body + "return [calls, past, len(table), both[0], Bot.level, Bot.tired, tick()]", top
    )
    assert [host.ask(restore=True).value for _ in range(2)] == [[1, [0], 1, [0], 1, False, 1]] * 2


def test_an_adapter_fills_a_board_in_place_since_it_may_have_other_names(engine):
    top = "import numpy\ncells, table, grid = [0], {0: 0}, numpy.zeros((1, 2), 'int8')\n"
    top += "others, size = [cells, table, grid.reshape(2)], 0"
    probe = """import numpy
def move(board, player):
    assign(engine, "cells", [1]), assign(engine, "table", {1: 1}), assign(engine, "size", 1)
    assign(engine, "grid", numpy.ones((1, 2)))
    return [*engine.others, engine.size, str(engine.grid.dtype)]"""
    assert engine("", top).ask(probe=probe).value == [[1], {"dict": [[1, 1]]}, [1, 1], 1, "int8"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_source_from_a_windows_editor(tmp_path, encoding):
    (tmp_path / "old.py").write_bytes("# é\né = 7".encode(encoding))
    with hosting(tmp_path, python_engine("return old.é", "import old")) as host:
        assert host.ask().value == 7


def test_a_file_in_a_package_may_import_its_neighbour(tmp_path):
    (tmp_path / "__init__.py").touch()
    (tmp_path / "book.py").write_text("CELL = 7")
    with hosting(tmp_path, python_engine("return book.CELL", "from . import book")) as host:
        assert host.ask().value == 7


def test_a_module_is_loaded_by_its_name_and_its_rolls_are_held_too(tmp_path):
    with hosting(tmp_path, python_engine("return random.randrange(9)"), module="engine") as host:
        assert host.ask("e7").value == 7


def test_a_probe_finds_slots_and_closures_as_they_were_loaded(tmp_path):
    code = """
        class Memory:
            __slots__ = ("calls", "last")
        memory = Memory()
        memory.calls = 0
        def make():
            def move(board, player):
                nonlocal seen
                try: was_set = seen
                except NameError: was_set = False
                found = [memory.calls, hasattr(memory, "last"), was_set]
                memory.calls, memory.last, seen = 1, board, True
                return found
            return move
            seen = None
        move = make()
    """
    with hosting(tmp_path, code, describe=True) as host:
        probes = [host.ask(probe="move = engine.move", restore=True).value for _ in range(2)]
    assert probes == [[0, False, False]] * 2
