"""The page about an engine that could not be judged."""

import os
from collections.abc import Sequence

from ttt._model.results import Unjudged
from ttt._report.pages.rendering import render
from ttt._report.pages.report import Link
from ttt._report.words import without_folders
from ttt._subjects.submission import source_digest


def unjudged_page(
    result: Unjudged, source: str, links: Sequence[Link] = (), screenshot: bytes = b""
) -> str:
    """`source` is the ENGINE as it was typed."""
    is_a_path = result.engine == source and not os.path.isdir(source)
    return render(
        "unjudged",
        result=result,
        heading=without_folders(source) if is_a_path else result.engine,
        digest=source_digest(source),
        links=links,
        screenshot=screenshot,
    )
