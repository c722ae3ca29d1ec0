"""An explanation as the JSON object of `ttt explain --json`."""

from typing import Any

from ttt._explaining.at_board import AtBoard
from ttt._explaining.choices import Choice
from ttt._explaining.explanation import Explanation
from ttt._formats.result.schema import FORMAT
from ttt._formats.result.writing import to_json
from ttt._report.explanation.sentences import OUTCOMES, where_it_chooses


def _blunder(choice: Choice | None) -> dict[str, Any] | None:
    if choice is None or not choice.is_blunder:
        return None
    played = min(choice.played - choice.holds, default=None)  # none for a crash
    return {"board": choice.board, "played": played, "holds": sorted(choice.holds)}


def explanation_object(explanation: Explanation) -> dict[str, Any]:
    search = explanation.fix_search
    fix = search.fix if search else None
    return {
        "format": FORMAT,
        "verdict": explanation.result.verdict,
        "function": explanation.function.engine.label.name if explanation.function else None,
        "causes": [
            {"kind": cause.kind, "text": cause.text, "board": cause.board}
            for cause in explanation.causes
        ],
        "smallest": _blunder(explanation.smallest),
        "fix": {"file": fix.file_name, "line": fix.line, "diff": fix.diff} if fix else None,
        "tried": dict(search.tried) if search else None,
        "remarks": list(filter(None, [where_it_chooses(explanation), *explanation.remarks])),
        "verification": to_json(explanation.result),
    }


def at_board_object(at: AtBoard) -> dict[str, Any]:
    choice = at.choice
    return {
        "format": FORMAT,
        "causes": [],
        "smallest": _blunder(choice),
        "fix": None,
        "remarks": [at.remark] if at.remark else [],
        "at": {
            "board": choice.board,
            "swapped": at.swapped,
            "to_move": choice.side,
            "plays": sorted(choice.played),
            "moves": {cell: OUTCOMES[worth] for cell, worth in choice.worths.items()},
            "already_lost": not choice.holds,
            "blunder": choice.is_blunder,
        },
    }
