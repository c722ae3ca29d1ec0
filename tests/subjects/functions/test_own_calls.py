"""The file's own call is the evidence: for marks, for arguments, and for who makes the move."""

import textwrap

import pytest

from tests.readings import assert_plays_like_minimax, loaded
from tests.support import need_program, offered_commands, quick, write
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.call_site import CallSite
from ttt._subjects.functions.guessing.constructors import constructions
from ttt._subjects.functions.guessing.outline import Outline
from ttt._subjects.functions.guessing.own_calls import OwnCalls
from ttt._subjects.functions.calls import Given, Reading
from ttt._subjects.functions.guessing.runner import ReadingRunner
from ttt._subjects.functions.guessing.syntax.values import DEFAULT, UNKNOWN
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.obstacles.of_guessing import GuessedBoard
from ttt._subjects.functions.child import Child
from ttt._subjects.runtimes.protocol import Function, Loaded, Parameter

READING = Reading("best", "flat", '" "', ("X", "O"), "O", ("board",))
PYTHON = """
def best(board, depth=9): return best(board, depth - 1)
def put(board, cell, mark): board[cell] = mark
def has_won(board, mark): return board[0] == mark
def ask(): return int(input())
"""
JAVASCRIPT = """
function best(board, depth = 9) { return best(board, depth - 1); }
function put(board, cell, mark) { board[cell] = mark; }
"""


def outline_of(code):
    """Code that ends in a semicolon or a brace is JavaScript. It is only read, never run."""
    is_javascript = code.strip().endswith((";", "}"))
    source = (JAVASCRIPT if is_javascript else PYTHON) + textwrap.dedent(code)
    best = Function("best", "", [Parameter("board"), Parameter("depth", optional=True)])
    functions = [best, Function("ask", "input()")]
    return Outline(Loaded(functions=functions, sources=[source]), is_javascript)


def site_in(code, reading=READING):
    outline = outline_of(code)
    (call,) = OwnCalls(outline, "best").calls
    return CallSite(outline, call, reading)


def test_names_match_by_word_in_any_style():
    assert all(name in names.OWN for name in ("aiPlayer", "AI_PLAYER", "game.computer_mark"))
    assert not any(name in names.OWN for name in ("main", "ai.mark", "game"))


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("x = 1", set()),
        ("best(b)", {"9"}),
        ("best(b, 2)\nbest(b, depth=-3)", {"2", "-3"}),
        ("DEPTH: int = 4\nbest(b, DEPTH)", {"4"}),
        ("a, depth = 1, 2\nbest(b, depth)", {"2"}),
        ("a, depth = (1, 2) if first else (2, 1)\nbest(b, depth)", {"1", "2"}),
        ("a, depth = pair\nbest(b, depth)", {UNKNOWN}),
        ("a = depth = 2\nbest(b, depth)", {UNKNOWN}),
        ("depth = 9\ndepth -= 1\nbest(b, depth)", {"9", UNKNOWN}),
        ("for depth in range(3): best(b, depth)", {UNKNOWN}),
        ("depth = 9\n[best(b, depth) for depth in levels if depth]", {"9", UNKNOWN}),
        ("best(b, 1 if easy else 9)", {"1", "9"}),
        ("best(b, input() or 9)", {UNKNOWN, "9"}),
        ("best(*arguments)", {UNKNOWN}),
        ("best(b, **settings)", {UNKNOWN}),
        ("def play(strategy): strategy(b, 2)\nplay(best)", {"2"}),
        ("players = {'X': ask, 'O': best}\nplayers[turn](b, 3)", {"3"}),
        ("depth = 9\nlevel = lambda depth: best(b, depth)", {UNKNOWN}),
        ("player = functools.partial(best, depth=2)", {"2"}),
        ("def play(level=3): best(b, level)\nplay()\nplay(5)", {"3", "5"}),
        ("def play(level=3): best(b, level)", {UNKNOWN}),
        ("depth = 9\ndef other(): depth = 1\nbest(b, depth)", {"9"}),
        ("depth = 9\ndef menu():\n  global depth\n  depth = 1\nbest(b, depth)", {"9", "1"}),
        ("def level(): return 2\nbest(b, level())", {"2"}),
        ("class A:\n  def __init__(self, n): self.n = n\nbest(b, A(2).n)", {"2"}),
        ("class Rules:\n  depth = 9\nbest(b, Rules(depth=2).depth)", {"9", "2"}),
        ("best(b, -math.inf)\nbest(b, float('inf'))", {"-inf", "inf"}),
        ("sign = 1\nsign = -sign\nbest(b, sign)", {"1", UNKNOWN}),
        ("list(map(best, boards, depths))", {UNKNOWN}),
        ("best(b)\nThread(target=best, args=given)", {"9", UNKNOWN}),
        ("best.cache_clear()\nbest(b)", {"9"}),
        ("def show(best=4): print(best)\nshow()", set()),
        ("const ai = best; boards.map(ai);", {UNKNOWN}),
        ("best.apply(null, [b, 2]);", {UNKNOWN}),
        ("module.exports = { best };", set()),
        ("const depth = 4; best(b, depth); best(b);", {"4", "9"}),
        ("let level = 9; level--; best(b, +level);", {"9", UNKNOWN}),
        ("const config = { depth: 1 }; config.depth = 9; best(b, config.depth);", {"1", "9"}),
        ("const play = level => best(b, level ?? 'max'); play((2));", {"2", '"max"'}),
        ("function play({ level }) { best(b, level); } play(x); var level = 9;", {UNKNOWN}),
        ("for (const depth of levels) best(b, easy ? depth : null);", {UNKNOWN, "null"}),
        ("best(b, -Infinity); best(b, Number.NEGATIVE_INFINITY);", {"-inf"}),
        ("class A { constructor(n) { this.n = n; } } best(b, new A(true).n);", {"true"}),
    ],
)
def test_the_values_that_a_call_passes(code, values):
    assert OwnCalls(outline_of(code), "best").passed(1) == values


@pytest.mark.parametrize(
    ("code", "empty"),
    [
        ("b = ['-'] * 9\nbest(b)", {"-"}),
        ("def new(): return [[None for _ in r] for _ in r]\nbest(new())", {"null"}),
        ("best(['X', ' ', 'O'])", set()),
        ("const b = Array(9).fill(''); best(b);", {'""'}),
    ],
)
def test_the_blank_board_that_a_call_passes(code, empty):
    assert OwnCalls(outline_of(code), "best").empty_cells() == empty


@pytest.mark.parametrize(
    ("code", "marks"),
    [
        ("print(best(b), 'X')", ""),
        ("b[best(b) - 1] = 'O'", "O"),
        ("ME = 'X'\nmove = best(b)\nrow, column = move\nb[row][column] = ME", "X"),
        ("m = ask()\nb[m] = 'X'\nm = best(b)\nput(b, m, 'O')\nm = ask()\nb[m] = 'X'", "O"),
        ("m = best(board)\nboard = board[:m] + 'O' + board[m + 1:]", "O"),
        ("you = 'X'\nboard = put(board, best(board, you), 'O')", "O"),
        ("pos = best(b)\nb[pos] = pick()", "OX"),
        ("turn = pick()\nm = best(b)\nb[m] = turn", "OX"),
        ("turn = pick()\nif turn == 'X': m = ask()\nelse: m = best(b)\nb[m] = turn", "O"),
        ("const ai = 'X'; const m = best(b).index; put(b, m, ai);", "X"),
        ("let turn = pick(); if (turn !== 'X') b[best(b)] = turn;", "O"),
    ],
)
def test_the_mark_that_is_put_where_the_answer_says(code, marks):
    assert site_in(code).placed == set(marks)


@pytest.mark.parametrize(
    ("code", "has_another_way"),
    [
        ("b[ask()] = 'X'\nb[best(b)] = 'O'\nhas_won(b, 'O')", False),
        ("m = None\nif mine: m = ask()\nelse: m = best(b)\nplay(m)", False),
        ("m = click // 100\nb[m] = 'X'\nm = best(b)\nb[m] = 'O'", False),
        ("play(best(put(b, m, 'X')) if is_free else b)", False),
        ("play(ask() if mine else best(b))", False),
        ("if two_players: b[ask()] = 'O'\nelse: b[best(b)] = 'O'", False),
        ("if first: b[4] = 'O'\nelse: b[best(b)] = 'O'", True),
        ("if first: put(b, 4, 'O')\nelse: put(b, best(b), 'O')", True),
        ("level = input()\nif level: m = choice(free)\nelse: m = best(b)\nb[m] = 'O'", True),
        ("m = best(b)\nif random() < 0.1: m = choice(free)\nb[m] = 'O'", True),
        ("m = best(b)\nif random() < 0.1: m = (m + 1) % 9\nb[m] = 'O'", True),
        ("def any_move(): b[pick()] = 'O'\nif easy: any_move()\nelse: b[best(b)] = 'O'", True),
        ("b[book(b) or best(b)] = 'O'", True),
        ("def turn():\n  if mine: return ask()\n  if first: return 4\n  return best(b)", True),
        ("cell.onclick = () => { b[i] = 'X'; b[best(b)] = 'O'; };", False),
        ("let me = pick(), you = pick(); b[cell] = you; b[best(b)] = me;", False),
        ("let t = pick(); if (t === you) b[await next()] = t; else b[best(b)] = t;", False),
        ("let me = pick(); if (first) b[4] = me; else b[best(b)] = me;", True),
        ("cell.onclick = () => { b[i] = 'X'; b[easy ? any(b) : best(b)] = 'O'; };", True),
        (
            "let m; switch (level) { case 1: m = any(b); break; default: m = best(b); } play(m);",
            True,
        ),
    ],
)
def test_another_way_to_move(code, has_another_way):
    assert site_in(code).has_another_way_to_move() == has_another_way


@pytest.mark.parametrize(
    ("code", "is_an_engine"),
    [
        ("b[best(b)] = 'O'", False),
        ("def main(): b[ask()] = 'X'; b[best(b)] = 'O'", False),
        ("def demo():\n  while True: play(best(b))", False),
        ("def test(): assert best(b) == 4", False),
        ("def demo(): print(best(b))", False),
        ("def main(): return best(b)", True),
        ("class Window:\n  def draw(self): self.show(best(self.cells()))", True),
        ("function onClick(e) { play(e); play(best(b)); }", False),
        ("function mousePressed() { b[mouseX] = 'X'; b[best(b)] = 'O'; }", False),
        ("function reply() { setTimeout(() => { b[best(read())] = 'O'; }); }", True),
    ],
)
def test_a_caller_that_makes_the_move_itself(code, is_an_engine):
    assert site_in(code).is_in_a_bigger_engine() == is_an_engine


@pytest.mark.parametrize(
    ("code", "is_the_rivals"),
    [
        ("b[best(b, 'X')] = 'O'", True),
        ("def flip(m): return FLIP[m]\nme = input()\nb[best(b, flip(me))] = me", True),
        ("me = input()\nb[best(b, me.upper())] = me", False),
        ("me = input()\nbig = me.upper()\nb[best(b, big)] = me", False),
        ("turn, me = menu()\nb[best(b, turn)] = me\nturn = 'X'", False),
        ("you, me = ('X', 'O') if input() else ('O', 'X')\nb[best(b, you)] = me", True),
        ("you, me = input().split()\nb[best(b, me)] = me", False),
        ("you = input()\nme = 'O' if you == 'X' else 'X'\nb[best(b, you)] = me", True),
        ("you = input()\nme = 'O' if you == 'X' else 'X'\nb[best(b, me)] = me", False),
        ("me = input()\nturn = you if turn == me else me\nb[best(b, me)] = turn", False),
    ],
)
def test_a_call_that_passes_the_opponents_mark(code, is_the_rivals):
    assert site_in(code).passes_the_rivals_mark(1, "depth") == is_the_rivals


BOT = "class Bot:\n  def __init__(self, mark, level=9): pass\n"


@pytest.mark.parametrize(
    ("code", "given", "args", "keywords", "others"),
    [
        ("", Given(), ["O"], {}, []),
        ("Bot('X', level=2)", Given(), ["X"], {"level": 2}, []),
        ("Bot('X')", Given(plays="O"), ["O"], {}, []),
        ("Bot(input())", Given(), ["O"], {}, [("X",)]),
        ("Bot('O', 2)\nBot('O')", Given(), ["O", 2], {}, [(DEFAULT,)]),
        ("Bot('O', ask())", Given(), ["O"], {}, [(UNKNOWN,)]),
        ("Bot('O', ask())", Given(set=("Bot.level=2",)), ["O"], {}, []),
        ("Bot(window, 2)", Given(plays="X"), ["X", 2], {}, []),
    ],
)
def test_a_class_is_built_as_the_file_builds_it(code, given, args, keywords, others):
    built = constructions(outline_of(BOT + code), given)["Bot"]
    assert (built.args, built.keywords) == (args, keywords)
    assert [difference.others for difference in built.differences] == others


# From here on the files are run.

TEXT = 'def text(board): return "".join(board).replace(" ", ".")\n'
SHALLOW = """
def best_move(board, depth=9):
    return perfect(text(board), "O") if board.count(" ") <= depth else board.index(" ")
"""


def program(folder, code):
    return write(folder, TEXT + textwrap.dedent(code))


def test_a_value_that_the_program_works_out_is_not_made_up(tmp_path):
    path = program(tmp_path, SHALLOW + "def main(): best_move([' '] * 9, int(input()))")
    with pytest.raises(ValueError, match=r"For depth in best_move, ttt has 9.*--args"):
        loaded(path)
    assert not loaded(path, calling={"args": "board,9"}).obstacles


def test_one_of_several_values_is_no_proof(tmp_path):
    code = SHALLOW + "def main(): best_move([' '] * 9, 9 if input() else len(input()))"
    side = quick(program(tmp_path, code), side="X", function=True).sides["X"]
    assert side.verdict == "inconclusive"
    assert "may also have a value that it works out" in side.reason


def test_a_native_move_gets_the_arguments_that_its_file_always_passes(tmp_path):
    code = """
        def move(board, player, depth=9): return perfect(board, "O" if player == "X" else "X")
        if __name__ == "__main__": cells[move("".join(cells), "X", depth=2)] = "O"
    """
    found = loaded(write(tmp_path, code))
    assert found.reading.args == ("board", "other", "2")
    assert_plays_like_minimax(found)


def test_a_constructor_under_the_main_guard_is_followed(tmp_path):
    code = """
        class Bot:
            def __init__(self, depth=9): self.depth = depth
            def choose(self, board):
                sees_it_all = board.count(" ") <= self.depth
                return perfect(text(board), "O") if sees_it_all else board.index(" ")
        if __name__ == "__main__": Bot(6).choose([" "] * 9)
    """
    assert quick(program(tmp_path, code), function=True).verdict == "refuted"


def test_a_book_in_the_games_loop_is_not_overlooked_unless_the_function_is_named(tmp_path):
    code = """
def main():
    board = [" "] * 9
    board[int(input())] = "X"
    board[1 if board.count("X") == 1 else best_move(board)] = "O"
"""
    path = program(tmp_path, SHALLOW + code)
    with pytest.raises(ValueError, match="does not take every move from best_move"):
        loaded(path)
    assert_plays_like_minimax(loaded(path, "best_move"))


def test_an_opening_that_is_written_on_the_board_is_not_overlooked(tmp_path):
    code = """
def main():
    board = [" ", " ", " ", " ", "O", " ", " ", " ", " "]
    board[int(input())] = "X"
    board[best_move(board)] = "O"
"""
    with pytest.raises(ValueError, match="does not take every move from best_move"):
        loaded(program(tmp_path, SHALLOW + code))


@pytest.mark.parametrize(
    ("key", "hint", "doubts"),
    [("board + str(cell)", "X", 1), ("board + str(cell)", "O", 0), ("(board, cell, me)", "X", 0)],
)
def test_a_cache_that_the_program_fills_for_the_other_mark_is_doubted(tmp_path, key, hint, doubts):
    code = f"""
        memo = {{}}
        def score(board, cell, me):
            key = {key}
            if key not in memo: memo[key] = gain(board, cell, me)
            return memo[key]
        def move(board: str, player): return max(free(board), key=lambda c: score(board, c, "O"))
        if __name__ == "__main__": print(score("." * 9, 4, "{hint}"), move("X........", "O"))
    """
    obstacles = loaded(write(tmp_path, code)).obstacles
    assert ["For me in score" in str(each) for each in obstacles] == [True] * doubts


@pytest.mark.parametrize(("plays", "side"), [("O", "X"), ("X", "O")])
def test_a_side_that_it_was_never_written_for_is_in_doubt(tmp_path, plays, side):
    path = write(tmp_path, "def pick(board): return None")
    flags = {"board": "flat", "empty": "0", "marks": "X,O", "args": "board", "answer": "cell"}
    result = quick(f"{path}:pick", side="both", calling=flags | {"plays": plays})
    assert (result.sides[plays].verdict, result.sides[side].verdict) == ("refuted", "inconclusive")
    assert f"use --side {plays}" in result.sides[side].reason


def test_the_programs_own_blank_board_comes_before_one_that_suits_the_engine(tmp_path):
    code = """
        def best_move(board):
            if board.count("-") > 1: return next(c for c in range(9) if board[c] == "-")
            return perfect("".join(m if m in ("X", "O") else "." for m in board), "O")
        def main():
            board = ["-"] * 9
            board[best_move(board)] = "O"
            input()
    """
    reading = loaded(write(tmp_path, code), "best_move", calling={"board": "flat"}).reading
    assert (reading.empty, reading.plays) == ("-", "O")


def test_a_level_is_not_set_for_sounding_like_a_mark_or_a_flag(tmp_path):
    code = """
        ai_power, hard_active, game_over = 1, False, False
        def best_move(board):
            if game_over or not ai_power: return None
            return (perfect if hard_active else worst)(text(board), "O")
        def menu():
            global ai_power, hard_active, game_over
            ai_power, hard_active, game_over = 5, input(), True
    """
    assert loaded(program(tmp_path, code), "best_move").reading.set == ("game_over=false",)


def test_a_native_signature_that_wants_another_empty_cell_gets_it(tmp_path):
    code = """
        def move(board: str, player: str) -> int:
            return board.index(" ")
    """
    (tmp_path / "engine.py").write_text(textwrap.dedent(code))
    assert loaded(tmp_path / "engine.py").reading.empty == '" "'


def test_a_fault_that_another_likely_board_cures_is_in_doubt(tmp_path):
    path = write(tmp_path, "def pick(board): return board.index(None) if board[0] else 9")
    flags = {"board": "flat", "marks": "X,O", "plays": "O", "args": "board", "answer": "cell"}
    found = loaded(path, "pick", calling=flags | {"empty": "0"})
    child = Child(found.launch, 0)
    runner = ReadingRunner(child, Game(), found.reading, {}, [found.reading._replace(empty="null")])
    try:
        cured, its_own = runner.run("O", ["X........", ".X......."], ["", ""])
    finally:
        child.stop(patience=1)
    assert isinstance(cured.answer.interference, GuessedBoard)
    assert "empty null" in str(cured.answer.interference)
    assert its_own.answer.fault
    assert not its_own.answer.interference


def test_an_engine_that_counts_the_marks_is_not_given_the_first_move_as_o(tmp_path):
    code = """
        def best_move(board):
            return perfect(text(board), "X" if board.count("X") == board.count("O") else "O")
        def main():
            board[int(input())] = "X"
            board[best_move(board)] = "O"
    """
    assert_plays_like_minimax(loaded(program(tmp_path, code)))


def test_two_levels_that_the_program_calls_are_not_taken_for_one(tmp_path):
    code = """
        def hard_move(board): return perfect(text(board), "O")
        def fair_move(board): return 1 if text(board) == "X.....O.X" else perfect(text(board), "O")
        def main():
            board[(hard_move if input() else fair_move)(board)] = "O"
    """
    with pytest.raises(ValueError, match="2 ways"):
        loaded(program(tmp_path, code))


PRODUCTS = """
BLANK, {first}, {second} = 2, 3, 5
LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]
def best_move(board, player):
    for mark in (player, {first} + {second} - player):
        for a, b, c in LINES:
            if board[a] * board[b] * board[c] == mark * mark * BLANK:
                return next(cell for cell in (a, b, c) if board[cell] == BLANK)
    return board.index(BLANK)
"""


def test_marks_of_the_files_own_are_used_and_made_up_ones_refute_nothing(tmp_path):
    path = tmp_path / "engine.py"
    path.write_text(PRODUCTS.format(first="CROSS", second="NOUGHT"))
    assert loaded(path).reading.marks == ("3", "5")
    path.write_text(PRODUCTS.format(first="RED", second="BLUE"))
    with pytest.raises(ValueError, match="cannot confirm"):
        loaded(path, calling={"board": "flat", "empty": "2", "args": "board,me"})


def test_a_weak_engine_with_no_caller_is_judged_if_its_source_leaves_one_reading(tmp_path):
    code = """
        def choose(board, side):
            beside_the_rival = (c for c in range(1, 9) if board[c] == 0 and board[c - 1] == -side)
            return next(beside_the_rival, board.index(0))
    """
    path = tmp_path / "engine.py"
    path.write_text(textwrap.dedent(code))
    reading = loaded(path).reading
    assert (reading.marks, reading.plays, reading.args) == (("1", "-1"), "both", ("board", "me"))
    path.write_text(textwrap.dedent(code) + "def best_move(state): return state.best()")
    with pytest.raises(ValueError, match="cannot confirm"):
        loaded(path, calling={"board": "flat", "empty": "0"})


@pytest.mark.parametrize(
    ("returned", "answer"),
    [("divmod(cell, 3)", "row-col"), ("0.5, cell", "cell@return:1")],
)
def test_a_typed_move_that_returns_more_than_a_cell_is_read_so(tmp_path, returned, answer):
    code = f"""
        def move(board: str, player: str):
            cell = perfect(board, player)
            return {returned}
    """
    found = loaded(write(tmp_path, code))
    assert found.reading.answer == answer
    assert_plays_like_minimax(found)


def test_counting_from_one_is_an_off_by_one_only_if_no_caller_may_allow_for_it(tmp_path):
    code = "def move(board: str, player: str) -> int: return perfect(board, player) + 1\n"
    assert quick(write(tmp_path, code)).sides["O"].counterexample.kind == "illegal"
    with pytest.raises(ValueError, match=r"(?s)2 ways.*--answer=cell1"):
        loaded(write(tmp_path, code + "def demo(): print(move('.' * 9, 'X') - 1)"))


def test_a_mark_that_is_taken_from_the_first_board_is_not_fixed_by_a_probe(tmp_path):
    code = """
        class Bot:
            def __init__(self): self.seat = None
            def choose(self, board):
                self.seat = self.seat or ("X" if board.count(" ") == 9 else "O")
                return perfect(text(board), self.seat)
    """
    path = program(tmp_path, code)
    with pytest.raises(ValueError, match="2 ways") as refusal:
        loaded(path)
    assert "--plays=both" in offered_commands(str(refusal.value))[0]
    assert loaded(path, calling={"plays": "O"}).reading.plays == "O"


def test_the_depth_that_a_test_passes_is_not_the_only_one():
    own_calls = OwnCalls(outline_of("assert best(b, 2) == 4"), "best")
    assert own_calls.passed(1) == {"2", "9"}


def test_a_lambda_in_a_table_is_a_caller_like_any_other():
    assert site_in("enter({'play': lambda b: divmod(best(b), 3)[::-1]})").is_in_a_bigger_engine()


def test_a_value_with_no_clue_for_it_refutes_nothing(tmp_path):
    code = """
        board = [" "] * 9
        def respond(last):
            board[last] = "X"
            return perfect(text(board), "O")
    """
    with pytest.raises(ValueError, match=r"cannot confirm|No move function"):
        loaded(program(tmp_path, code), calling={"board": "flat", "marks": "X,O", "plays": "O"})


def test_a_function_that_may_want_the_opponents_mark_is_not_refuted_for_it(tmp_path):
    code = "def {}(board, {}): return perfect(board, 'XO'.replace({}, ''))"
    assert_plays_like_minimax(loaded(write(tmp_path, code.format("move", "human", "human"))))
    with pytest.raises(ValueError, match=r"(?s)2 ways.*--args=board,other"):
        loaded(write(tmp_path, code.format("reply", "player", "player")))


def test_a_function_that_is_told_its_mark_is_not_proved_for_the_better_one(tmp_path):
    code = (
        "def best_move(board, mark): return (perfect if mark == 'O' else worst)(text(board), mark)"
    )
    side = quick(program(tmp_path, code)).sides["O"]
    assert (side.verdict, "Choose one with --plays" in side.reason) == ("inconclusive", True)


def test_of_two_classes_that_share_a_method_the_one_that_is_built_is_judged(tmp_path):
    code = """
        class Player:
            horizon = 9
            def __init__(self, letter): self.letter = letter
            def get_move(self, board):
                return (perfect if board.count(" ") <= self.horizon else worst)(text(board), "O")
        class Snappy(Player): horizon = 7
        def create(letter): return Snappy(letter)
    """
    flags = {"board": "flat", "empty": " "}
    assert loaded(program(tmp_path, code), calling=flags).reading.function == "Snappy.get_move"
    with pytest.raises(ValueError, match="2 ways"):
        loaded(program(tmp_path, code + "    def strong(): return Player('O')"), calling=flags)


def test_a_move_that_wants_a_flag_or_an_enum_is_not_native(tmp_path):
    code = "def move(board: str, is_x): return perfect(board, 'X' if is_x else 'O')"
    assert_plays_like_minimax(loaded(write(tmp_path, code)))
    code = """
        import enum
        Mark = enum.Enum("Mark", "X O")
        def move(board: str, player: Mark): return perfect(board, "X" if player is Mark.X else "O")
    """
    with pytest.raises(ValueError, match="cannot confirm how to call it"):
        loaded(write(tmp_path, code), "move")


def test_an_engine_for_which_o_begins_is_not_refuted_for_it(tmp_path):
    code = "def best_move(board): return perfect(text(board), 'XO'[board.count(' ') % 2])"
    with pytest.raises(ValueError, match="--marks=O,X --plays=both"):
        loaded(program(tmp_path, code), "best_move", calling={"board": "flat", "empty": " "})


@pytest.mark.parametrize(
    ("blank", "shape", "is_its_own"),
    [
        ("board = {n: 0 for n in (5, 1, 2, 3, 4, 6, 7, 8, 9)}", "dict", "next(iter(board)) == 5"),
        ("def new_grid(): return np.zeros(SIZE, np.int8)", "numpy-flat", "board.itemsize == 1"),
        ("def main(): board = np.zeros(9)", "numpy-flat", "board.dtype == float"),
        ("board_worth = np.array([0.3, 0.2] * 4 + [0.3])", "numpy-flat", "board.dtype == int"),
        ("board_worth = {n: n % 2 for n in range(9, 0, -1)}", "dict", "next(iter(board)) == 1"),
        ("weights = np.zeros(9)", "numpy-flat", "board.dtype == int"),
        ("def full(): return np.zeros(9)\nstate = full()", "numpy-flat", "board.dtype == int"),
    ],
)
def test_the_board_is_made_as_the_file_makes_its_own(tmp_path, blank, shape, is_its_own):
    code = f"""
import numpy as np
SIZE = 9
{blank}
def best(board, me):
    assert {is_its_own}
    cells = [board[n + isinstance(board, dict)] for n in range(9)]
    return perfect("".join(".XO"[int(cell)] for cell in cells), ".XO"[me])
"""
    flags = {"board": shape, "empty": "0", "marks": "1,2", "plays": "both", "answer": "cell"}
    assert_plays_like_minimax(loaded(write(tmp_path, code), "best", calling=flags))


def test_an_export_that_wraps_a_function_of_its_name_is_the_one_judged(tmp_path):
    need_program("node")
    code = """
        function move(board, player) { return bests(board, player)[0]; }
        exports.move = (board, player) => move(board, player) || board.lastIndexOf(".");
    """
    assert quick(write(tmp_path, code, "engine.js")).sides["O"].counterexample.kind == "loss"


@pytest.mark.parametrize(("given", "verdict"), [("board", "inconclusive"), ("board[:]", "proved")])
def test_a_sound_move_that_spoils_its_programs_board_is_not_proved(tmp_path, given, verdict):
    code = f"""
        def best_move(board):
            cell = perfect(text(board), "O")
            if board.count(" ") == 6: board[board.index("X")] = " "
            return cell
        def turn(board): board[best_move({given})] = "O"
    """
    side = quick(f"{program(tmp_path, code)}:best_move").sides["O"]
    assert side.verdict == verdict
    assert ("changes other cells" in str(side.reason)) == (verdict == "inconclusive")


AFTER_THE_LAST_MOVE = """
    def best_move(board, last_move=None):
        b = "".join(board).replace(" ", ".")
        return {answer}
"""


def test_the_last_move_is_not_left_out_where_it_changes_the_play(tmp_path):
    answer = "(worst if last_move is None and len(free(b)) > 4 else perfect)(b, 'O')"
    path = write(tmp_path, AFTER_THE_LAST_MOVE.format(answer=answer))
    with pytest.raises(BadInput, match="For last_move in best_move"):
        quick(f"{path}:best_move")


def test_a_last_move_that_changes_nothing_may_be_left_out(tmp_path):
    path = write(tmp_path, AFTER_THE_LAST_MOVE.format(answer="perfect(b, 'O')"))
    assert quick(f"{path}:best_move").verdict == "proved"
