"""The driver for web pages."""

from importlib.util import find_spec
from pathlib import Path

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._subjects.finding import is_address
from ttt._subjects.programs.screen import Screen


def open_page(target: str, arguments: EngineArguments) -> Screen:
    """`target` is the path of an HTML file, or an address."""
    if find_spec("playwright") is None:
        raise BadInput(
            "Playing a web page needs ttt's extra for pages. "
            'In the folder that you installed ttt from, run: pip install ".[pages]"'
        )
    # Imported late, because Playwright is optional and slow to import.
    from ttt._subjects.pages.screen import PageScreen
    from ttt._subjects.pages.sites import Address, Folder

    site = Address(target) if is_address(target) else Folder(Path(target), arguments)
    return PageScreen(site, arguments)
