"""Every stored format gives back what was put in, however an editor has saved it since."""

import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ttt._boards import legal_boards
from ttt._formats.files import decode
from ttt._formats.folder import claim_folder, write_folder
from ttt._formats.learned import Learned, PatternCounts, read_learned, write_learned
from ttt._formats.result.reading import parse_result
from ttt._formats.result.writing import to_json
from ttt._formats.shard import parse_record, record_text
from ttt._formats.strategy import read_strategy, strategy_text
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import (
    CHECKS,
    Blunder,
    Check,
    Counterexample,
    EngineLabel,
    LeftOut,
    Lines,
    MenuChoice,
    Note,
    Result,
    Shard,
    Side,
    Step,
)
from ttt._model.strategy import Answer, Fault, Strategy

GAME = Game(3, 2, 2)
FEW = settings(max_examples=25)

texts = st.text(max_size=8)
words = st.text(min_size=1, max_size=8)
counts = st.integers(0, 10**30)
boards = st.sampled_from(list(legal_boards(GAME)))
cells = st.lists(st.integers(0, GAME.cells - 1), min_size=1, unique=True).map(tuple)
marks = st.sampled_from("XO")
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
notes = st.lists(st.builds(Note, texts, texts, st.just("") | boards), max_size=2).map(tuple)
counterexamples = st.builds(
    Counterexample,
    kind=st.sampled_from(["loss", "illegal", "crash"]),
    start=boards,
    moves=cells,
    draws=st.sampled_from([("",), ("1,2", "", "0.5")]),
    detail=texts,
    seed=st.integers(),
    earlier_games=counts,
    blunder=st.none() | st.builds(Blunder, st.just(0), cells),
    hopeless=st.booleans(),
    transcript=st.lists(st.tuples(texts, texts), max_size=2).map(
        lambda pairs: tuple(Step(*pair) for pair in pairs)
    ),
)
checks = st.tuples(st.sampled_from(["proved", "skipped"]), texts).map(lambda pair: Check(*pair))
sides = st.builds(
    Side,
    verdict=st.sampled_from(["proved", "refuted", "inconclusive", "partial"]),
    positions=counts,
    lines=st.none() | st.builds(Lines, counts, counts, counts, counts),
    checks=st.dictionaries(st.sampled_from(CHECKS), checks),
    counterexample=st.none() | counterexamples,
    obstacles=st.lists(st.builds(Saved, words), max_size=1).map(tuple),
    notes=notes,
    odds=st.none(),  # stored for people to read, and never read back
    strategy=st.none(),
    through=st.sampled_from(["function", "program"]),
    scope=st.sampled_from(["games", "positions"]),
    by_claim=st.just({}),
    applied=st.none() | counts,
    unconfirmed=st.none() | counterexamples,
    games=st.just(frozenset()),
)
menus = st.lists(st.lists(texts, max_size=2).map(tuple), max_size=2).map(tuple)
sides_by_mark = st.dictionaries(marks, sides, min_size=1)


@st.composite
def answers(draw):
    chosen = draw(cells)
    one_a_cell = {"min_size": len(chosen), "max_size": len(chosen)}
    return Answer(
        chosen,
        draw(st.none() | st.builds(Fault, st.sampled_from(["illegal", "crash"]), texts, texts)),
        draw(st.none() | st.lists(st.fractions(Fraction(0), 1), **one_a_cell).map(tuple)),
        draw(st.none() | st.lists(texts, **one_a_cell).map(tuple)),
        draw(st.none() | st.builds(Saved, words)),
        draw(st.none() | st.builds(Saved, words)),
        draw(st.booleans()),
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("d\u00e9j\u00e0 vu")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding_and_is_no_part_of_the_text(encoding):
    assert decode("\ufeffcaf\u00e9".encode(encoding)) == "caf\u00e9"


@FEW
@given(texts, sides_by_mark, notes, st.lists(st.tuples(texts, sides_by_mark), max_size=1), menus)
def test_a_result(text, by_mark, some_notes, levels, some_menus):
    label = EngineLabel(text, (text,), text, text, text, (text,), text, call=text)
    menu_choices = tuple(MenuChoice((menu,), level) for menu, level in levels)
    result = Result(label, GAME, by_mark, "any", 7, Shard(1, 2), some_notes, settings=menu_choices)
    left_out = tuple(LeftOut(menu, text) for menu in some_menus)
    result = result._replace(menus=some_menus, left_out=left_out)
    assert parse_result(json.loads(json.dumps(to_json(result))), "result.json") == result


@FEW
@given(marks, st.dictionaries(boards, answers(), max_size=4))
def test_a_shard_record(mark, by_board):
    result = Result(EngineLabel("e.py"), GAME, {}, shard=Shard(2, 3))
    text = "".join(record_text(result, Strategy(GAME, mark, by_board.items())))
    assert dict(parse_record(text.splitlines(), result, mark, "shard.txt")) == by_board


@FEW
@given(mark=marks, start=boards, moves=st.dictionaries(boards, cells), encoding=encodings)
def test_a_strategy(folder, mark, start, moves, encoding):
    text = "".join(strategy_text(GAME, mark, moves.items(), start))
    (folder / "strategy.txt").write_text(text, encoding, newline="\r\n")
    found = read_strategy(folder / "strategy.txt")
    assert (found.side, found.start, found.moves) == (mark, start, moves)


@FEW
@given(seed=st.integers(), patterns=st.dictionaries(boards, st.integers(1)), encoding=encodings)
def test_a_learned_file(folder, seed, patterns, encoding):
    learned = Learned(str(GAME), 10, seed, PatternCounts(patterns, {}), {"X.....": [1, 5]})
    path = folder / "learned.json"
    write_learned(path, learned)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert read_learned(path) == learned


@FEW
@given(files=st.dictionaries(st.sampled_from(["a.txt", "1-b/\u00e9.png"]), texts | st.binary()))
def test_a_folder_knows_the_files_that_ttt_wrote_there(folder, files):
    write_folder(folder / "out", files)
    assert claim_folder(folder / "out").keys() == files.keys()


def test_a_folder_keeps_the_file_that_the_run_is_about(tmp_path):
    write_folder(tmp_path, {"adapter.py": "1", "fixed/a.py": "2", "stale.txt": "3"})
    engines = [f"{tmp_path / 'adapter.py'}:move", str(tmp_path / "fixed" / "a.py"), "no\0file"]
    write_folder(tmp_path, {"result.json": "4"}, engines)
    assert claim_folder(tmp_path).keys() == {"adapter.py", "fixed/a.py", "result.json"}
    assert not (tmp_path / "stale.txt").exists()
