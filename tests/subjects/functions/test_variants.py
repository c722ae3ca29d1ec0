"""A program may play with another player than the one that loading leaves, or give it more."""

import textwrap

import pytest

from tests.readings import assert_plays_like_minimax, loaded
from tests.support import quick, write
from ttt._subjects.functions.guessing.outline import Outline
from ttt._subjects.functions.guessing.variants import variant_maker
from ttt._subjects.runtimes.protocol import Function, Loaded

PYTHON = """
class Bot:
    def best(self, board): return Bot(board).best(board)
def make(depth): return lambda board: search(board, depth)
bot, rival, strong = Bot(9), Bot(1), make(9)
"""
JAVASCRIPT = """
const bot = { depth: 9, best(board) { return search(board, this.depth); } };
const rival = { ...bot, depth: 1 };
"""


def maker_in(code, function="bot.best"):
    """Code that ends in a semicolon is JavaScript. It is only read, never run."""
    is_javascript = code.endswith(";")
    source = (JAVASCRIPT if is_javascript else PYTHON) + code
    functions = [Function(name, "", []) for name in ("bot.best", "rival.best", "strong")]
    outline = Outline(Loaded(functions=functions, sources=[source]), is_javascript)
    return variant_maker(outline, function)


@pytest.mark.parametrize(
    ("code", "maker"),
    [
        ("def main(): Bot(2).best(b)", "Bot"),
        ("def main(): replace(bot, depth=2).best(b)", "replace"),
        ("def twin(player): return copy(player)\ndef main(): twin(bot).best(b)", "copy"),
        ("def main():\n  class Quick(Bot): pass\n  for each in [Quick()]: each.best(b)", "Quick"),
        ("function main() { const quick = { ...bot, depth: 2 }; quick.best(b); };", "..."),
        ("function main() { Object.create(bot).best(b); };", "create"),
        ("def main(): Bot(9).best(b)", None),
        ("def main(): spare = Bot(2); name = str(bot); bot.best(b)", None),
        ("def main(): players.append(bot); players[0].best(b)", None),
        ("def main(): [bot, rival][turn].best(b)", None),
        ("function main() { [bot, rival][turn].best(b); };", None),
    ],
)
def test_a_variant_counts_only_if_it_may_be_the_one_to_move(code, maker):
    assert maker_in(code) == maker


def test_a_function_from_a_factory_has_variants_too():
    assert maker_in("def main(): make(2)(b)", "strong") == "make"
    assert maker_in("def main(): make(9)(b)", "strong") is None


def test_the_player_beside_a_variant_is_judged_only_if_it_is_named(tmp_path):
    code = """
        class Bot:
            def __init__(self, depth=9): self.depth = depth
            def choose(self, board):
                play = perfect if board.count(" ") <= self.depth else worst
                return play("".join(board).replace(" ", "."), "O")
        bot = Bot()
        def main():
            board = [" "] * 9
            while True: board[Bot(depth=2).choose(board)] = "O"
    """
    path = write(tmp_path, code)
    with pytest.raises(ValueError, match="makes another player as it runs, with `Bot`"):
        loaded(path)
    assert_plays_like_minimax(loaded(path, "bot.choose"))


def by_depth_in_javascript(depth, call):
    return f"""
        function bestMove(board) {{
          const text = board.map((mark) => mark || ".").join("");
          return ({depth} ?? 9) < 9 ? worst(text, "O") : bests(text, "O")[0];
        }}
        function main() {{ const board = Array(9).fill(""); for (;;) board[{call}] = "O"; }}
    """


BY_KEYWORD = textwrap.dedent("""
    def best_move(board, **settings):
        play = worst if settings.get("depth", 9) < 9 else perfect
        return play("".join(board).replace(" ", "."), "O")
    def main():
        board = [" "] * 9
        while True: board[best_move(board, depth=2)] = "O"
""")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("engine.py", BY_KEYWORD),
        ("engine.js", by_depth_in_javascript("arguments[1]", "bestMove(board, 2)")),
        ("engine.js", by_depth_in_javascript("this?.depth", "bestMove.call({depth: 2}, board)")),
    ],
    ids=["keywords", "arguments", "this"],
)
def test_an_argument_that_no_parameter_names_is_not_left_out(tmp_path, name, code):
    with pytest.raises(ValueError, match=r"For what else best\w+ is given, ttt has nothing"):
        loaded(write(tmp_path, code, name))


def test_such_an_argument_may_be_given_as_an_option(tmp_path):
    assert_plays_like_minimax(loaded(write(tmp_path, BY_KEYWORD), options={"depth": 9}))


def test_a_native_move_that_is_handed_on_keeps_its_defaults(tmp_path):
    code = """
        def move(board, player, depth=9): return perfect(board, player)
        if __name__ == "__main__": arena.enter(move)
    """
    found = loaded(write(tmp_path, code))
    assert not found.guessed
    assert not found.obstacles


CORRECTED = """
    def best_move(board, mark): return perfect("".join(board), mark)
    def tidy(cell, board): {}
    def main():
        board = ["."] * 9
        while "." in board:
            board[int(input())] = "X"
            board[tidy(best_move(board, "O"), board)] = "O"
"""


def test_a_helper_that_may_put_another_move_in_place_of_the_answer_is_not_passed_over(tmp_path):
    corrects = write(tmp_path, CORRECTED.format("return board.index('.') if cell % 2 else cell"))
    with pytest.raises(ValueError, match="does not take every move from best_move"):
        quick(corrects, function=True)
    only_shows = write(tmp_path, CORRECTED.format("print(cell); return cell"))
    assert quick(only_shows, function=True).verdict == "proved"
