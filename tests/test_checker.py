"""The certificate checker, against strategies from a minimax that shares nothing with ttt."""

import ast
import os
import random
import shutil
import subprocess
import sys
import tracemalloc
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from ttt import checker
from ttt.checker import Certificate, Rejected, Tally, Unreadable, check, main, parse, read

SAMPLE = Path(__file__).parent / "samples" / "strategy-1.txt"
HEAD = "ttt-strategy 1 3x3:3 O\n"
SMALL = "ttt-strategy 1 2x2:2 X\n.... 0\nXO.. 2 3\nX.O. 1\nX..O 1\n"


@cache
def runs(width, height, k):
    grid = {(x, y): y * width + x for x in range(width) for y in range(height)}
    rays = [
        [grid.get((x + i * dx, y + i * dy)) for i in range(k)]
        for x, y in grid
        for dx, dy in product((-1, 0, 1), repeat=2)
        if dx or dy
    ]
    return {frozenset(ray) for ray in rays if None not in ray}


@cache
def winner(game, board):
    return next((p for p in "XO" for r in runs(*game) if all(board[c] == p for c in r)), None)


def mover(board):
    return "XO"[board.count("X") - board.count("O")]


def free(board):
    return [cell for cell, mark in enumerate(board) if mark == "."]


def put(board, cell):
    return board[:cell] + mover(board) + board[cell + 1 :]


@cache
def score(game, board):
    """The value for whoever just moved; a sooner win is worth more."""
    if winner(game, board):
        return 1 + board.count(".")
    return -max((score(game, put(board, cell)) for cell in free(board)), default=0)


def minimax(game, board):
    return [max(free(board), key=lambda cell: score(game, put(board, cell)))]


def any_safe(game, board):
    return [c for c in free(board) if score(game, put(board, c)) >= 0] or free(board)


def record(game, side, engine=minimax, start=None):
    """The text of a strategy file, and its tally, or None if it can lose."""
    moves = {}

    @cache
    def walk(board):
        if (who := winner(game, board)) or not free(board):
            return who == side, who is None, who not in (side, None)
        if mover(board) == side:
            moves[board] = engine(game, board)
        counts = [walk(put(board, cell)) for cell in moves.get(board, free(board))]
        return tuple(map(sum, zip(*counts, strict=True)))

    win, draw, loss = walk(start or "." * game[0] * game[1])
    head = "ttt-strategy 1 {}x{}:{} ".format(*game) + side + (f" from {start}" if start else "")
    lines = [head, *(" ".join([board, *map(str, cells)]) for board, cells in moves.items())]
    return "\n".join(lines) + "\n", None if loss else (win, draw, len(moves))


def load(text):
    return parse(text.splitlines(keepends=True))


def outcome(text):
    """The tally, or the reason for rejection."""
    try:
        return check(load(text))
    except Rejected as error:
        return str(error)


def refusal(text):
    with pytest.raises(Unreadable) as caught:
        load(text)
    return str(caught.value)


def agrees(text, tally):
    result = outcome(text)
    return result == tally if tally else result.endswith(" is a loss")


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(data, name="s.txt"):
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
        return name

    return write


@pytest.mark.parametrize(("side", "tally"), [("X", (71, 2, 81)), ("O", (386, 183, 426))])
def test_minimax_is_accepted(side, tally):
    result = outcome(record((3, 3, 3), side)[0])
    assert (result.win, result.draw, result.positions) == result == tally


def test_the_format_1_sample_opens():
    assert read(SAMPLE) == load(record((3, 3, 3), "O")[0])
    assert check(read(SAMPLE)) == Tally(386, 183, 426)


def test_lines_parse_with_or_without_their_ends():
    moves = {"....": (0,), "XO..": (2, 3), "X.O.": (1,), "X..O": (1,)}
    expected = Certificate(width=2, height=2, k=2, side="X", start="....", moves=moves)
    assert load(SMALL) == parse(SMALL.splitlines()) == expected


GAMES = [(1, 1, 1), (2, 2, 1), (1, 5, 2), (5, 1, 2), (1, 7, 3), (6, 1, 3), (2, 1, 2), (3, 2, 2)]
GAMES += [(2, 3, 3), (3, 2, 3), (4, 2, 3), (2, 4, 3), (4, 2, 4), (3, 3, 2), (3, 3, 3)]


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("engine", [minimax, any_safe])
def test_counts_match_a_plain_walk(game, side, engine):
    assert agrees(*record(game, side, engine))


@pytest.mark.parametrize("game", [(4, 3, 3), (3, 4, 3), (5, 3, 4), (5, 5, 4), (6, 4, 4)], ids=str)
def test_random_endgames_match_a_plain_walk(game):
    rng = random.Random(1)
    for _ in range(40):
        board = "." * game[0] * game[1]
        while len(free(board)) > 4 and not winner(game, board):
            board = put(board, rng.choice(free(board)))
        for side in "XO":
            assert agrees(*record(game, side, any_safe, board))


@pytest.mark.parametrize("game", [(4, 3, 3), (3, 4, 3), (5, 4, 4), (4, 5, 2), (7, 6, 5)], ids=str)
def test_only_straight_runs_win_and_none_wraps(game):
    width, height, k = game
    size = width * height
    for first, step in product(range(size), (1, 2, width - 1, width, width + 1)):
        cells = frozenset(range(first, size, step)[:k])
        start = "".join("X" if cell in cells else "." for cell in range(size))
        with pytest.raises(Rejected) as caught:
            check(Certificate(width, height, k, "O", start, {}))
        assert (str(caught.value) == f"board {start} is a loss") == (cells in runs(*game))


def test_a_game_of_225_cells():
    head = "ttt-strategy 1 15x15:1 X\n" + "." * 225
    assert outcome(f"{head} {' '.join(map(str, range(225)))}") == (225, 0, 1)
    assert outcome(f"{head} 225") == f"board {'.' * 225} lists the illegal move 225"
    assert outcome(f"ttt-strategy 1 225x1:225 O from {'XO' * 112}.") == (0, 1, 0)


def test_a_losing_cell_is_rejected_even_among_safe_ones():
    head = "ttt-strategy 1 3x3:3 O from XX.OOXXO.\nXX.OOXXO. "
    assert outcome(head + "2") == (0, 1, 1)
    for cells in ("8", "2 8", "8 2"):
        assert outcome(head + cells) == "board XXXOOXXOO is a loss"


def test_listing_a_lost_board_does_not_hide_the_loss():
    assert outcome("ttt-strategy 1 2x1:1 O\nX. 1\n.X 0\n") == "board X. is a loss"


@pytest.mark.parametrize("cell", ["0", "1", "4", "-1", "9" * 20])
def test_an_illegal_cell_is_rejected(cell):
    text = SMALL.replace("2 3", f"2 {cell} 3")
    assert outcome(text) == f"board XO.. lists the illegal move {cell}"


def test_every_missing_board_is_named():
    lines = record((3, 3, 3), "X")[0].splitlines(keepends=True)
    for line in lines[1:]:
        text = "".join(other for other in lines if other != line)
        assert outcome(text) == f"board {line[:9]} is missing"


def test_an_entry_without_cells_proves_nothing():
    with pytest.raises(Rejected, match="is missing"):
        check(Certificate(1, 1, 1, "X", ".", {".": ()}))


def test_a_changed_side_or_game_is_rejected():
    assert outcome(SMALL.replace("2 X", "2 O")) == "board X... is missing"
    assert outcome(SAMPLE.read_text("utf-8").replace(":3", ":2")).endswith(" is a loss")


def test_unreachable_boards_and_repeated_cells_do_not_count():
    assert outcome(SMALL + ".XO. 1\nOOOO 77\n") == outcome(SMALL.replace("2 3", "2 3 2 02"))
    assert outcome(SMALL) == outcome(SMALL + ".XO. 1\n") == (4, 0, 4)


def test_a_wide_opening_is_rejected_before_memory_fills():
    found = load(f"ttt-strategy 1 15x15:15 X\n{'.' * 225} {' '.join(map(str, range(225)))}")
    tracemalloc.start()
    try:
        with pytest.raises(Rejected, match=r"board XO\.{223} is missing"):
            check(found)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_no_board_is_examined_twice():
    looked_up = []

    class Watched(dict):
        def get(self, board, default):
            looked_up.append(board)
            return super().get(board, default)

    certificate = read(SAMPLE)
    check(certificate._replace(moves=Watched(certificate.moves)))
    assert len(looked_up) == 426


def test_the_longest_game_does_not_overflow_the_stack():
    board, moves = "." * 225, {}
    while "." in board:
        moves[board] = (board.index("."),)
        board = put(board, board.index("."))
    with pytest.raises(Rejected, match=r"board (XO){111}X\.O is missing"):
        check(Certificate(225, 1, 225, "X", "." * 225, moves))


def test_every_cut_of_a_whole_strategy_is_rejected():
    text = record((3, 3, 3), "X")[0]
    for end in range(len(HEAD) - 2):
        refusal(text[:end])
    for end in range(len(HEAD) - 1, len(text) - 1):
        assert outcome(text[:end]).endswith(" is missing")
    assert outcome(text[:-1]) == (71, 2, 81)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_byte_cut_of_a_saved_file(save, encoding):
    text = SMALL.replace("X..O", " x_/-o").replace("\n", "\r\n")
    data = text.encode(encoding)
    head, whole = (len(part.encode(encoding)) for part in (text[:22], text.rstrip()))
    for end in range(len(data)):
        code = main([save(data[:end])])
        if end < head:
            assert code == 2
        elif end < whole:
            assert code == 1 or (code, end) == (2, head + 1)
        elif end == whole:
            assert code == 0


def test_a_cut_inside_a_number_is_judged_on_what_is_left():
    text = "ttt-strategy 1 12x1:2 X from OXOXOXOXOX..\nOXOXOXOXOX.. 10"
    assert outcome(text) == (1, 0, 1)
    assert outcome(text[:-1]) == "board OXOXOXOXOX.. lists the illegal move 1"


def with_rows(text, mark):
    head, *lines = text.splitlines(keepends=True)
    return head + "".join(mark.join([line[:3], line[3:6], line[6:]]) for line in lines)


SAVED_FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "lower": str.lower,
    "upper": str.upper,
    "tabs": lambda text: text.replace(" ", "\t"),
    "padded": lambda text: "  " + text.replace(" ", "  ").replace("\n", " \n\t"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": lambda text: "#first\n" + text.replace("\n", "\n  # note\n"),
    "cp1252 comment": lambda text: ("# caf\xe9\n" + text).encode("cp1252"),
    "slashes": lambda text: with_rows(text, "/"),
    "bars": lambda text: with_rows(text, "|"),
    "underscores": lambda text: text.replace(".", "_"),
    "dashes": lambda text: text.replace(".", "-"),
    "no final newline": str.rstrip,
    "no k": lambda text: text.replace(":3", ""),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_read_the_same(save, form):
    assert read(save(SAVED_FORMS[form](SAMPLE.read_text("utf-8")))) == read(SAMPLE)


@pytest.mark.parametrize(("game", "k"), [("4x4", 4), ("5x3", 3), ("2x7", 2), ("2x7:7", 7)])
def test_k_defaults_to_the_shorter_side(game, k):
    assert load(f"ttt-strategy 1 {game} X").k == k


def test_rows_must_have_the_width_of_the_game():
    assert load("ttt-strategy 1 3x2 X\nx../.o. 1\n").moves == {"X...O.": (1,)}
    assert refusal("ttt-strategy 1 3x2 X\nx./../o. 1\n") == "line 2: 'x./../o.' is not a 3x2 board"


NO_HEADER = "expected a header such as 'ttt-strategy 1 3x3:3 O'"
IMPOSSIBLE = "impossible game: it needs 1 to 225 cells and a K that fits"
BAD_HEADERS = {
    NO_HEADER: ["0 3x3 O", "1 3x3", "1 3x3 Z", "1 3x3 O from", "1 3x3 O X", "1 \u0663x3 O"],
    "a newer format: " + NO_HEADER: ["2 3x3:3 O", "10 3x3:3 O", "3 who knows"],
    IMPOSSIBLE: [f"1 {game} O" for game in ("0x3:1", "3x0:1", "3x3:0", "3x3:4", "226x1", "16x16")],
    "the start needs as many X as O, or one more": ["1 2x2 O from XX..", "1 2x2 O from O..."],
    "'X..' is not a 2x2 board": ["1 2x2 O from X.."],
}


@pytest.mark.parametrize(
    ("rest", "reason"), [(rest, reason) for reason, rests in BAD_HEADERS.items() for rest in rests]
)
def test_a_bad_header_is_unreadable(rest, reason):
    assert refusal(f"# note\nttt-strategy {rest}\n") == f"line 2: {reason}"


@pytest.mark.parametrize("form", ["{}x3", "3x{}", "3x3:{}"])
def test_huge_games_are_refused(form):
    assert refusal(f"ttt-strategy 1 {form.format('9' * 9)} O") == f"line 1: {IMPOSSIBLE}"
    assert refusal(f"ttt-strategy 1 {form.format('9' * 9000)} O") == f"line 1: {NO_HEADER}"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("X....... 4", "'X.......' is not a 3x3 board"),
        ("X......... 4", "'X.........' is not a 3x3 board"),
        ("X...0.... 4", "'X...0....' is not a 3x3 board"),
        ("\x1b\xe9" + "Z" * 99, f"'\\x1b\\xe9{'Z' * 28}' is not a 3x3 board"),
        (".X.......", "expected cell numbers after the board, not ''"),
        (".X....... 1,2", "expected cell numbers after the board, not '1,2'"),
        (".X....... 1_0", "expected cell numbers after the board, not '1_0'"),
        (".X....... \u0664", "expected cell numbers after the board, not '\\u0664'"),
        (".X....... " + "9" * 9000, f"expected cell numbers after the board, not '{'9' * 30}'"),
        ("X........ 4", "board X........ is listed twice"),
        ("x__/---|... 5", "board X........ is listed twice"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_entry_is_unreadable(line, reason):
    text = f"{HEAD}X........ 4\n\n{line}\n"
    assert refusal(text) == f"line 4: {reason}"
    with pytest.raises(Unreadable, match="line 4"):
        parse(text.splitlines())


def test_a_bad_last_line_is_not_taken_for_a_cut():
    assert refusal("xo") == f"line 1: {NO_HEADER}"
    assert refusal(SMALL + "hello") == "line 6: 'hello' is not a 2x2 board"
    assert refusal(SMALL + ".... 1") == "line 6: board .... is listed twice"


@pytest.mark.parametrize("text", ["", "# only this\n\n"])
def test_a_file_without_a_header_is_unreadable(text):
    assert refusal(text) == "no header: the file is empty or all comments"


@pytest.mark.parametrize(
    ("side", "start", "expected"),
    [
        ("X", "XXXOO....", (1, 0, 0)),
        ("X", "XXXOO.O..", (1, 0, 0)),
        ("O", "OOOXX.X..", (1, 0, 0)),
        ("O", "XOXXOOOXX", (0, 1, 0)),
        ("X", "XOXXOOOXX", (0, 1, 0)),
        ("O", "XXXOO....", "board XXXOO.... is a loss"),
        ("X", "XXXOOO...", "board XXXOOO... is a loss"),
        ("O", "XXXOOO...", "board XXXOOO... is a loss"),
        ("X", "x../.o./...", "board X...O.... is missing"),
        ("O", "X...O....", "board XX..O.... is missing"),
    ],
)
def test_play_starts_at_the_given_board(side, start, expected):
    assert outcome(f"ttt-strategy 1 3x3:3 {side} from {start}\n") == expected


def test_the_size_limit_is_exact(save, monkeypatch):
    assert checker.MAX_BYTES == 268_435_456
    monkeypatch.setattr(checker, "MAX_BYTES", len(SMALL))
    assert read(save(SMALL)) == load(SMALL)
    monkeypatch.setattr(checker, "parse", None)
    with pytest.raises(Unreadable, match=f"^not a plain file of at most {len(SMALL)} bytes$"):
        read(save(SMALL + "\n"))


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no path here")
def test_a_pipe_cannot_dodge_the_size_limit():
    out, into = os.pipe()
    os.write(into, SMALL.encode())
    try:
        with pytest.raises(Unreadable, match="not a plain file"):
            read(f"/dev/fd/{out}")
    finally:
        os.close(out)
        os.close(into)


def test_the_line_limit_is_exact(save):
    assert read(save("#" * 65535 + "\n" + SMALL)) == load(SMALL)
    with pytest.raises(Unreadable, match=r"^line 1: longer than 65536 characters$"):
        read(save("#" * 65536 + "\n" + SMALL))


def test_what_main_says(save, capsys):
    files = [
        save(SMALL, "good"),
        save("ttt-strategy 1 3x2:2 X from XX.O..", "part"),
        save(HEAD, "bad"),
        save(bytes(range(256)), "junk"),
    ]
    assert main([*files, "absent"]) == 1
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        "'good': accepted: X never loses 2x2:2 (4 won, 0 drawn, 4 positions)",
        "'part': accepted: X never loses 3x2:2 from XX.O.. ONLY, not from the empty board"
        " (1 won, 0 drawn, 0 positions)",
        "'bad': rejected: board X........ is missing",
    ]
    assert err.splitlines() == [
        f"'junk': unreadable: line 1: {NO_HEADER}",
        "'absent': unreadable: No such file or directory",
    ]
    assert [main(argv) for argv in (files[:2], ["junk", "good"], ["."])] == [0, 2, 2]


@pytest.mark.parametrize("argv", [[], ["-h"], ["--help", "file"]])
def test_usage(argv, capsys):
    assert main(argv) == 2
    assert capsys.readouterr() == ("", "usage: python checker.py FILE...\n")


def test_running_out_of_memory_is_not_a_rejection(monkeypatch, capsys):
    def exhaust(certificate):
        raise MemoryError

    monkeypatch.setattr(checker, "check", exhaust)
    assert main([str(SAMPLE)]) == 2
    assert capsys.readouterr().err.endswith(": unreadable: out of memory\n")


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text("utf-8"))))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names


@pytest.mark.parametrize(("text", "code"), [(SMALL, 0), (HEAD, 1), ("junk", 2)])
def test_it_runs_copied_alone(save, text, code):
    shutil.copy(checker.__file__, "checker.py")
    command = [sys.executable, "-I", "-S", "checker.py", save(text)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == code
    assert (done.stdout + done.stderr).split(": ")[1] == ("accepted", "rejected", "unreadable")[
        code
    ]


def test_a_name_that_the_console_cannot_show(save):
    shutil.copy(checker.__file__, "checker.py")
    command = [sys.executable, "checker.py", save(SMALL, "\u044f")]
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output(command, env=env).startswith(b"'\\u044f': accepted")
