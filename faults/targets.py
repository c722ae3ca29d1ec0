"""What must hold of each parser on any bytes. Hypothesis and atheris both drive these.

A target returns whether the input was accepted. Any exception that escapes is a fault.
"""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from faults.seeds import ROW, SHARD, WINNING_STRATEGY
from ttt import certificate as value_checker
from ttt import checker, engine
from ttt._boards import legal_boards, parse_board, why_impossible
from ttt._checks.exhaustive import Walk, from_record
from ttt._formats.certificate import certificate_text
from ttt._formats.files import decode
from ttt._formats.result.reading import parse_result, read_saved
from ttt._formats.result.writing import to_json
from ttt._formats.shard import parse_record, record_text
from ttt._formats.strategy import strategy_text
from ttt._model.errors import BadInput
from ttt._model.game import MAX_CELLS, Game, parse_game
from ttt._model.strategy import Answer, Strategy
from ttt._subjects.functions.line_protocol import CommandRunner
from ttt._verifying.audit import ACCEPTED, audit_folder

_legal = cache(lambda game: frozenset(legal_boards(game)))


def board(data: bytes, folder: Path) -> bool:
    """It accepts the boards that play can reach, and no others."""
    text, accepted = decode(data), False
    for each in (Game(), Game(3, 2, 2), Game(1, 1, 1)):
        try:
            found = parse_board(text, each)
        except BadInput:
            assert text not in _legal(each)
            continue
        assert found in _legal(each)
        assert parse_board(found, each) == found
        accepted = True
    return accepted


def game(data: bytes, folder: Path) -> bool:
    """An accepted game is playable, and reads back the same here and in the checker."""
    try:
        found = parse_game(decode(data))
    except BadInput:
        return False
    assert 1 <= found.cells <= MAX_CELLS
    assert 1 <= found.k <= max(found.width, found.height)
    assert parse_game(str(found)) == found == checker.parse([f"ttt-strategy 1 {found} X"])[:3]
    return True


def strategy(data: bytes, folder: Path) -> bool:
    """A readable file reads back the same, and the checker judges it as the walk does."""
    (path := folder / "strategy.txt").write_bytes(data)
    try:
        found = checker.read(path)
    except checker.Unreadable:
        return False
    played = Game(*found[:3])
    assert (
        checker.parse(strategy_text(played, found.side, found.moves.items(), found.start)) == found
    )
    tally = None
    with suppress(checker.Rejected):
        tally = checker.check(found)
    if played.cells <= 25 and not engine.is_over(found.start, played):
        answers = (
            (text, Answer(cells if set(cells) <= set(range(played.cells)) else ()))
            for text, cells in found.moves.items()
        )
        record = Strategy(played, found.side, answers)
        walk = Walk(played, found.side, [found.start]).run(from_record(record))
        assert tally == (None if walk.bad_line else (*walk.lines[:2], len(walk.strategy)))
    return True


def certificate(data: bytes, folder: Path) -> bool:
    """An accepted file reads back the same, and its value is minimax's."""
    (path := folder / "fuzzed-certificate.txt").write_bytes(data)
    try:
        found = value_checker.read(path)
        value_checker.check(found)
    except (value_checker.Unreadable, value_checker.Rejected):
        return False
    assert value_checker.parse(certificate_text(found)) == found
    played = Game(*found.game)
    if found.start.count(".") <= 9 and not why_impossible(found.start, played):
        score = engine.score(found.start, played)
        assert found.value == ("win" if score > 0 else "loss" if score else "draw")
    return True


def result(data: bytes, folder: Path) -> bool:
    """Beside one true strategy, only a true claim passes. A result reads back the same."""
    (folder / "result.json").write_bytes(data)
    if not (path := folder / "strategy-X.txt").exists():
        path.write_text(WINNING_STRATEGY, "utf-8")
    try:
        findings = list(audit_folder(folder))
    except BadInput:
        return False
    assert findings
    saved = read_saved(folder)
    passed = all(finding.exit_code == ACCEPTED for finding in findings)
    if "results" in saved:
        assert not passed  # no subfolder holds a strategy
    elif saved.get("command") == "solve":
        claim = parse_game(saved["game"]), saved["board"], saved["value"], saved["best"]
        assert not passed or claim == (ROW, "...", "win", 1)
    else:
        found = parse_result(saved, "result.json")
        claims = {mark: side[:3] for mark, side in found.sides.items()}
        assert not passed or (found.game, claims) == (ROW, {"X": ("proved", 3, (2, 0, 0, 0))})
        written = json.dumps(to_json(found))
        assert json.dumps(to_json(parse_result(json.loads(written), "result.json"))) == written
    return True


def record(data: bytes, folder: Path) -> bool:
    """An accepted record holds only well-formed answers, and can be written and walked."""
    try:
        found = parse_record(decode(data).splitlines(), SHARD, "O", "shard-O.txt")
    except BadInput:
        return False
    for answer in found.values():
        assert set(answer.cells) <= set(range(ROW.cells))
        assert not answer.fault or answer.fault.kind in ("illegal", "crash")
        texts = [*(answer.fault or ()), *(answer.rolls or ())]
        texts += [why.words for why in (answer.unenumerated, answer.excuse) if why]
        assert all(isinstance(text, str) for text in texts)
    written = list(record_text(SHARD, found))
    assert list(record_text(SHARD, parse_record(written, SHARD, "O", "shard-O.txt"))) == written
    assert Walk(ROW, "O").run(from_record(found), weighted=True).finished
    return True


def line(data: bytes, folder: Path) -> bool:
    """A reply is the cells that it spells, or a fault that is safe to print."""
    answer = CommandRunner.parse(data, Game())
    assert list(answer.cells) == sorted(set(answer.cells) & set(range(9)))
    if answer.fault:
        assert answer.fault.kind == "illegal"
        assert answer.fault.detail.isprintable()
        return False
    assert set(answer.cells) == set(map(int, data.decode("utf-8-sig").split())) != set()
    assert CommandRunner.parse(" ".join(map(str, answer.cells)).encode(), Game()) == answer
    return True


_ALL = (board, game, strategy, certificate, result, record, line)
TARGETS = {target.__name__: target for target in _ALL}
