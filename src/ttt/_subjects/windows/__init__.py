"""The drivers for tkinter and pygame windows."""

import os
import re
from pathlib import Path

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._subjects.finding import source_of, with_imports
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


def toolkits_of(path: Path) -> list[str]:
    """Those that this file imports, or the files that it uses. The one with the window is first."""
    files = _java_files(path) if path.suffix == ".java" else with_imports(path, path.parent)
    source = "\n".join(map(source_of, files))
    imported = [name for names in _IMPORT.findall(source) for name in re.findall(r"[\w.]+", names)]
    found = [
        toolkit
        for module, toolkit in _TOOLKITS.items()
        if any(f"{name}.".startswith(f"{module}.") for name in imported)
    ]
    only_for_sound = "" if "set_mode" in source else "pygame"
    return sorted(dict.fromkeys(found), key=lambda toolkit: toolkit == only_for_sound)


def _java_files(path: Path) -> list[Path]:
    """Java needs no import for a class in the same folder."""
    files = [path]
    for file in files:  # which grows
        beside = {path.with_stem(name) for name in re.findall(r"\b[A-Z]\w*", source_of(file))}
        files += sorted(other for other in beside if os.path.isfile(other) and other not in files)
    return files


def open_window(path: Path, workspaces: Workspaces, arguments: EngineArguments) -> Screen:
    toolkits = toolkits_of(path)
    if toolkits[0] not in ("tkinter", "pygame"):
        raise BadInput(
            f"{path.name} opens a {toolkits[0]} window, and ttt can play only tkinter and pygame "
            "ones. Put a few lines around the code that chooses its move:\n"
            + (_SKELETON if path.suffix == ".java" else _PYTHON_SKELETON)
        )
    from ttt._subjects.windows.screen import WindowScreen  # slow to import, and consoles need none

    return WindowScreen(path, toolkits, workspaces, arguments)
