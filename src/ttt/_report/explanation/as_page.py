"""An explanation as a part of the report, with the mended file beside it."""

from ttt._boards import MARKS_SWAPPED
from ttt._explaining.at_board import AtBoard
from ttt._explaining.explanation import Explanation
from ttt._explaining.functions import Function
from ttt._formats.adapter import adapter_file
from ttt._model.results import Adapter
from ttt._report.explanation import sentences
from ttt._report.folder import Supplement
from ttt._report.pages.rendering import render


def supplement_of(explanation: Explanation, at: AtBoard | None = None) -> Supplement:
    section = render(
        "explanation", explanation=explanation, at=at, say=sentences, marks_swapped=MARKS_SWAPPED
    )
    fix = explanation.fix_search.fix if explanation.fix_search else None
    files = _adapter_for(explanation.function)
    if fix is None:
        return Supplement(section, files)
    mended = f"fixed/{fix.file_name}"
    return Supplement(section, files | {mended: fix.mended_source}, mended)


def _adapter_for(function: Function | None) -> dict[str, str]:
    if function is None or function.watched is None or not function.watched.can_be_saved:
        return {}
    adapter = Adapter(function.watched.adapter, str(function.sources[0].path.resolve()))
    return dict([adapter_file(adapter, None)])
