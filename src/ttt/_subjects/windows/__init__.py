"""The drivers for tkinter and pygame windows."""

import re
from pathlib import Path

from ttt._formats.files import decode
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._subjects.programs.screen import Screen
from ttt._subjects.workspace.workspaces import Workspaces

# By the module or package that a program imports.
_TOOLKITS = {
    "pygame": "pygame",
    "tkinter": "tkinter",
    "customtkinter": "tkinter",
    "ttkbootstrap": "tkinter",
    "turtle": "tkinter",
    "javax.swing": "Swing",
    "javafx": "JavaFX",
    "pyglet": "pyglet",
    "arcade": "Arcade",
    "kivy": "Kivy",
    "wx": "wxPython",
    "PyQt5": "Qt",
    "PyQt6": "Qt",
    "PySide2": "Qt",
    "PySide6": "Qt",
}
_IMPORT = re.compile(
    r"^\s*(?:from|import)\s+((?:[\w.]+(?:\s+as\s+\w+)?\s*,\s*)*[\w.]+)", re.MULTILINE
)
_SKELETON = """\
    BufferedReader questions = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = questions.readLine()) != null; ) {
        String board = line.split(" ")[1];  // such as "X...O...X", row by row
        System.out.println(yourMove(board));  // a cell from 0 to 8
    }
and run: ttt verify --cmd 'java Engine.java'"""
_PYTHON_SKELETON = """\
    def move(board: str, player: str) -> int:  # board is such as "X...O...X", row by row
        return your_move(board, player)  # a cell from 0 to 8
and run: ttt verify engine.py"""


def toolkit_of(path: Path) -> str | None:
    """The toolkit that this file imports, or that a file beside it does which it names."""
    files = [path]
    for file in files:
        source = decode(file.read_bytes())
        imported = [
            name for names in _IMPORT.findall(source) for name in re.findall(r"[\w.]+", names)
        ]
        for module, toolkit in _TOOLKITS.items():
            if any(f"{name}.".startswith(f"{module}.") for name in imported):
                return toolkit
        # Java needs no import for a class in the same folder.
        named = re.findall(r"\b[A-Z]\w*", source) if path.suffix == ".java" else imported
        beside = {
            path.parent / f"{name.strip('.').replace('.', '/')}{path.suffix}" for name in named
        }
        files += sorted(other for other in beside if other.is_file() and other not in files)
    return None


def open_window(path: Path, workspaces: Workspaces, arguments: EngineArguments) -> Screen:
    toolkit = toolkit_of(path)
    if toolkit not in ("tkinter", "pygame"):
        raise BadInput(
            f"{path.name} opens a {toolkit} window, and ttt can play only tkinter and pygame ones. "
            "Put a few lines around the code that chooses its move:\n"
            + (_SKELETON if path.suffix == ".java" else _PYTHON_SKELETON)
        )
    from ttt._subjects.windows.screen import WindowScreen  # slow to import, and consoles need none

    return WindowScreen(path, toolkit, workspaces, arguments)
