"""Chooses between playing a whole program and calling a function in it."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ttt._loading import finding
from ttt._loading.built_in import BUILT_IN
from ttt._loading.finding import Program
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.folders import files_in

_MAY_BE_NATIVE = re.compile(r"\b(def|function)\s+move\s*\(|\bmove\s*[=:]\s*(function\b|\()")
_MOST_SCRIPTS_TRIED = 3


class Options(NamedTuple):
    """What the user's ENGINE may stand for."""

    program: Program | None = None
    functions: tuple[EngineArguments, ...] = ()  # the first of these that loads
    may_be_native: bool = False  # a native `move` is judged as it stands
    page: Program | None = None  # for a script that has no function to call
    python_file: Path | None = None  # whose native `move` may be walked as a program is


def options_for(arguments: EngineArguments, game: Game | None, start: str = "start") -> Options:
    options = _options_by_flags(arguments)
    if game in (None, Game()) and start == "start":
        return options
    if not options.functions:
        raise BadInput(
            "A whole program is played on 3x3:3, from the start. Leave out --game and --from, "
            "or have it speak the line protocol and use --cmd."
        )
    return Options(functions=options.functions)


def _options_by_flags(arguments: EngineArguments) -> Options:
    arguments.check()
    options = _all_options(arguments)
    if arguments.wants_function:
        if not options.functions:
            raise BadInput(
                f"{arguments.engine} has no function that ttt can call. Leave out --function, "
                "--option and the calling flags, and it is played as a program."
            )
        return Options(functions=options.functions)
    if arguments.wants_program:
        program = options.page or options.program
        if program is None:
            raise BadInput(
                "--program and --menu need a program: a file, a folder, an address or --cmd. "
                "Leave them out."
            )
        return Options(program)
    return options


def _all_options(arguments: EngineArguments) -> Options:
    target = arguments.engine
    if arguments.cmd is not None and arguments.wants_program:
        return Options(finding.program_of_command(arguments.cmd))
    if not isinstance(target, str) or target in BUILT_IN:
        return Options(functions=(arguments,))
    if finding.is_address(target):
        return Options(Program(target, "page"))
    path = Path(os.path.abspath(os.path.expanduser(target)))
    if os.path.isdir(path):
        return _in_folder(arguments, target, path)
    if os.path.isfile(path):
        return _in_file(arguments, target, path)
    return Options(functions=(arguments,))


def _refuse_if_unbuilt(name: str, program: Program | None, files: list[Path]) -> None:
    if finding.needs_building(program, files):
        raise BadInput(
            f"{name} is the source of an app, in JSX or the like. Build the app and give its "
            "build folder, or start its dev server and give that address."
        )


def _in_file(arguments: EngineArguments, name: str, path: Path) -> Options:
    kind = finding.kind_of(path)
    if kind not in ("python", "node"):
        program = finding.program_in_file(name, path, path.parent, insist=True)
        _refuse_if_unbuilt(name, program, [path])
        return Options(program) if program else Options(functions=(arguments,))
    if arguments.wants_function:
        return Options(functions=(arguments,))
    program = finding.program_in_file(name, path, path.parent, arguments.wants_program)
    page = finding.page_beside(path) if kind == "node" else None
    return Options(
        program,
        (arguments,),
        may_be_native=bool(program and _MAY_BE_NATIVE.search(finding.source_of(path))),
        page=Program(os.path.relpath(page), "page", page, page.parent, (page, path))
        if page
        else None,
        python_file=path if kind == "python" else None,
    )


def _in_folder(arguments: EngineArguments, name: str, folder: Path) -> Options:
    files = files_in(folder)
    program = None if arguments.wants_function else finding.program_in_folder(name, folder, files)
    _refuse_if_unbuilt(name, program, files)
    scripts = finding.scripts_in(name, folder, files)[:_MOST_SCRIPTS_TRIED]
    if program and program.kind not in ("python", "node"):
        return Options(program)
    if program is None and not scripts:
        raise BadInput(
            f"{name} is a folder with no program in it. ttt looks for Python, JavaScript, C, C++, "
            "Java, a page or an executable. Name the file."
        )
    return Options(program, tuple(arguments._replace(engine=script) for script in scripts))
