"""What the user's ENGINE may stand for: a program, or a function. It runs nothing."""

import os
from pathlib import Path
from typing import NamedTuple

from ttt._formats.adapter import is_adapter
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.settings import Settings
from ttt._processes.folders import files_in
from ttt._subjects import archives, finding
from ttt._subjects.finding import Program
from ttt._subjects.functions.loading.built_in import BUILT_IN

_MOST_SCRIPTS_TRIED = 3
_BUILT_BY_THE_USER = {".go": "Go", ".rs": "Rust", ".cs": "C#"}


class Candidates(NamedTuple):
    program: Program | None = None  # it comes first, if it turns out to have a game
    functions: tuple[EngineArguments, ...] = ()  # the first of these that loads
    page: Program | None = None  # for a script that has no function to call


def candidates_for(arguments: EngineArguments, game: Game | None, settings: Settings) -> Candidates:
    arguments.check()
    found = _all_candidates(arguments)
    if game not in (None, Game()) or settings.start == "any":
        why = "A whole program is played on 3x3:3, from the start. Leave out --game and --from"
        return _only_functions(found, arguments, f"{why}, or have it speak the line protocol.")
    if settings.shard:
        why = "A whole program is not split into shards. Plain ttt verify plays it on every core."
        return _only_functions(found, arguments, why)
    if arguments.wants_function:
        why = (
            f"{arguments.engine} has no function that ttt can call. Leave out --function, "
            "--option and the calling flags, and it is played as a program."
        )
        return _only_functions(found, arguments, why)
    if not arguments.wants_program:
        return found
    if found.page or found.program:
        return Candidates(found.page or found.program)
    raise BadInput(
        "--program and --menu need a program: a file, a folder, an address or --cmd. "
        "Leave them out."
    )


def _only_functions(found: Candidates, arguments: EngineArguments, why_not: str) -> Candidates:
    if not found.functions or arguments.wants_program:
        raise BadInput(why_not)
    return Candidates(functions=found.functions)


def _all_candidates(arguments: EngineArguments) -> Candidates:
    target = arguments.engine
    if arguments.cmd is not None and arguments.wants_program:
        return Candidates(finding.program_of_command(arguments.cmd))
    if not isinstance(target, str) or target in BUILT_IN:
        return Candidates(functions=(arguments,))
    if finding.is_address(target):
        return Candidates(Program(target, "page"))
    path = archives.place_of(target)
    if archives.is_archive(path):
        return _in_folder(arguments, *archives.enter(target))
    if os.path.isdir(path):
        return _in_folder(arguments, target, path)
    if os.path.isfile(path):
        return _in_file(arguments, target, path)
    return Candidates(functions=(arguments,))


def _refuse_if_unbuilt(name: str, program: Program | None, files: list[Path]) -> None:
    for file in [] if program or any(map(finding.kind_of, files)) else files:
        if language := _BUILT_BY_THE_USER.get(file.suffix.lower()):
            raise BadInput(
                f"{name} is source in {language}, which ttt does not build. "
                "Build it, and then name the executable: ttt verify ./game"
            )
    if finding.needs_building(program, files):
        raise BadInput(
            f"{name} is the source of an app, in JSX or the like. Build the app and give its "
            "build folder, or start its dev server and give that address."
        )


def _in_file(arguments: EngineArguments, name: str, path: Path) -> Candidates:
    kind = finding.kind_of(path)
    if kind not in ("python", "node"):
        program = finding.program_in_file(name, path, path.parent, insist=True)
        _refuse_if_unbuilt(name, program, [path])
        return Candidates(program) if program else Candidates(functions=(arguments,))
    if arguments.wants_function or is_adapter(finding.source_of(path)):
        return Candidates(functions=(arguments,))
    program = finding.program_in_file(name, path, path.parent, arguments.wants_program)
    page = finding.page_beside(path) if kind == "node" else None
    page_name = os.path.relpath(archives.in_users_terms(str(page or path)))
    around = Program(page_name, "page", page, page.parent, (page, path)) if page else None
    return Candidates(program, (arguments,), around)


def _in_folder(arguments: EngineArguments, name: str, folder: Path) -> Candidates:
    files = files_in(folder)
    program = None if arguments.wants_function else finding.program_in_folder(name, folder, files)
    _refuse_if_unbuilt(name, program, files)
    scripts = finding.scripts_in(name, folder, files)[:_MOST_SCRIPTS_TRIED]
    if program and program.kind not in ("python", "node"):
        return Candidates(program)
    if program is None and not scripts:
        packed = [file.relative_to(folder) for file in files if archives.is_archive(file)]
        if len(packed) == 1:
            return _in_folder(arguments, *archives.enter(os.path.join(name, packed[0])))
        if packed:
            raise BadInput(f"{name} holds several archives. Name one, or give it to --class.")
        raise BadInput(
            f"{name} is a folder with no program in it. ttt looks for Python, JavaScript, C, C++, "
            "Java, a page or an executable. Name the file."
        )
    return Candidates(program, tuple(arguments._replace(engine=script) for script in scripts))
