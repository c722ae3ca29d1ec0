"""Small sound inputs for each parser, for the fuzzers to spoil."""

import json
from fractions import Fraction

from ttt._formats.result.writing import class_json, to_json
from ttt._formats.shard import record_text
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import (
    Blunder,
    Check,
    Counterexample,
    EngineLabel,
    LeftOut,
    Lines,
    Note,
    Result,
    Shard,
    Side,
    Unjudged,
)
from ttt._model.strategy import Answer, Fault, Strategy

ROW = Game(3, 1, 2)
WINNING_STRATEGY = "ttt-strategy 1 3x1:2 X\n... 1\nOX. 2\n.XO 0\n"

_PROVED = Side("proved", 3, Lines(2, 0, 0, 0), {"exhaustive": Check("proved", "2 lines")})
_LOSS = Counterexample("loss", "...", (0, 2, 1), ("1",), "", 1, 1, Blunder(1, (1,)), True)
_REFUTED = Side("refuted", 3, Lines(0, 2, 2, 0), {"z3": Check("refuted", "sat")}, _LOSS)
_NOTES = (Note("win-delayed", "It could have won.", "OX."),)
PROOF = Result(EngineLabel("e.py", assumptions=("It keeps no state.",)), ROW, {"X": _PROVED})
SHARD = Result(
    EngineLabel("e.py", ("e.py",), "'e.py'", "abc", call="(board, me)"),
    ROW,
    {"O": _REFUTED},
    "any",
    1,
    Shard(1, 2),
    _NOTES,
    menus=(("1",),),
    left_out=(LeftOut(("2",), "it is for two people"),),
)
_SOLVED = {"format": 1, "command": "solve", "game": "3x1:2", "board": "...", "to_move": "X"}
RESULTS = [
    to_json(PROOF),
    to_json(SHARD),
    class_json([PROOF, Unjudged("f.py", "no such file", 2)]),
    _SOLVED | {"value": "win", "best": 1, "strategies": ["X"]},
]
_ANSWERS = {
    "X..": Answer((1, 2), chances=(Fraction(1, 3), Fraction(2, 3)), rolls=("0", "1"), slow=True),
    ".X.": Answer(
        (),
        Fault("crash", "boom", "0"),
        unenumerated=Saved("the clock"),
        excuse=Saved("a stand-in"),
    ),
}
RECORD = "".join(record_text(SHARD, Strategy(ROW, "O", _ANSWERS.items())))

SEEDS = {
    "board": ["X.O/.X./..O", "xo_|---|___", "XXX\nOO.\n...", "XO. .XO", "."],
    "game": ["3x3:3", " 15 X 15 : 5 ", "4\u00d73"],
    "strategy": [
        WINNING_STRATEGY,
        "# note\nttt-strategy 1 2x2 x\r\n../.. 0\r\nXO.. 2 3\r\nX.O. 1\r\nx__o 1",
        "ttt-strategy 1 3x3:3 O from XX.OOXXO.\nXX.OOXXO. 2\n",
    ],
    "certificate": [
        "ttt-certificate 1 3x1:2\nwin from ...\nX 1>1\n1 .+. replies 0,2>2 2,0>2\n2 ++- won\n",
        "ttt-certificate 1 3x1:2\r\nloss from .x.\nx >1\n1 .+. replies 0,2>2 2,0>2\n2 -++ won",
        "ttt-certificate 1 3x2:3\ndraw from .../...\nX 0>1\nO >2\n"
        "1 +--/... potential\n2 ..-/-.. pairs 0-1 4-5\n",
    ],
    "result": [json.dumps(result) for result in RESULTS],
    "record": [RECORD],
    "line": ["4\n", "\ufeff0 8\r\n", "-1", "9 x"],
}
# Pieces that a parser treats specially, or that Python's own conversions trip on.
WORDS = [
    *"XOxo._-/|:# \t\r\n\x00\x1b\ufeff\u0663\u00df\u2028",
    *["0", "1", "9", "-1", "225", "226", "1/0", "1e99", "9" * 30, "from", "ttt-strategy 2"],
    *["+", ",", ">", "win", "draw", "loss", "won", "pairs", "potential", "replies"],
    *["null", "true", "[]", "{}", '""', "NaN", "Infinity", "1.0", '"\\ud800"', '"\\u0000"'],
]
