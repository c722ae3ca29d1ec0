"""An explanation as a part of the report, with the mended file beside it."""

from ttt._boards import MARKS_SWAPPED
from ttt._explaining.at_board import AtBoard
from ttt._explaining.explanation import Explanation
from ttt._report.explanation import sentences
from ttt._report.folder import Supplement
from ttt._report.pages.rendering import render


def supplement_of(explanation: Explanation, at: AtBoard | None = None) -> Supplement:
    section = render(
        "explanation", explanation=explanation, at=at, say=sentences, marks_swapped=MARKS_SWAPPED
    )
    fix = explanation.fix_search.fix if explanation.fix_search else None
    if fix is None:
        return Supplement(section, {})
    mended = f"fixed/{fix.file_name}"
    return Supplement(section, {mended: fix.mended_source}, mended)
