"""Runs saved SMT-LIB queries again in cvc5."""

import re
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from ttt._formats.files import read_text
from ttt._model.errors import BadInput
from ttt._verifying.audit import ACCEPTED, NO_PROOF, REJECTED, Finding

SECONDS, MAX_MB = 120, 64
# Other commands can write files, and a query may come from anyone.
_ALLOWED = {
    "set-logic",
    "declare-const",
    "declare-fun",
    "define-fun",
    "define-sort",
    "declare-sort",
    "assert",
}


def installed() -> str | None:
    return f"cvc5 {version('cvc5')}" if find_spec("cvc5") else None


def answer(script: str) -> str:
    """`sat`, `unsat` or `unknown`. Raises RuntimeError on a script that is not standard."""
    import cvc5  # an extra, which may not be installed

    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in (("tlimit-per", str(SECONDS * 1000)), ("incremental", "false")):
        solver.setOption(option, value)
    if "(set-logic QF_BV)" in script:
        solver.setOption("bitblast", "eager")
    if "(forall" in script:
        solver.setOption("finite-model-find", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    while not (command := parser.nextCommand()).isNull():
        if command.getCommandName() == "check-sat":
            result = solver.checkSat()
            if result.isUnknown():
                return "unknown"
            return "sat" if result.isSat() else "unsat"
        if command.getCommandName() in _ALLOWED:
            complaint = command.invoke(solver, parser.getSymbolManager())
            if complaint:
                raise RuntimeError(complaint)
    raise RuntimeError("it has no (check-sat)")


def rerun(path: Path) -> Finding:
    script = read_text(path, MAX_MB)
    status = re.search(r"\(set-info :status (sat|unsat)\)", script)
    try:
        if not status:
            raise RuntimeError("it does not say what Z3 answered")
        found = answer(script)
    except RuntimeError as error:
        raise BadInput(f"Cannot read {path}: {str(error)[:200].strip()}. Write it again.") from None
    if found == "unknown":
        return Finding(NO_PROOF, f"{path}: {installed()} gave no answer in {SECONDS} s.")
    if found != status[1]:
        return Finding(REJECTED, f"{path}: Z3 said {status[1]}, but {installed()} says {found}.")
    return Finding(ACCEPTED, f"{path}: {installed()} agrees with Z3: {found}.")


def saved_queries(folder: Path) -> list[Path]:
    homes = ("", "[0-9]*-*/", "setting-*/", "[0-9]*-*/setting-*/")
    return sorted(path for home in homes for path in folder.glob(f"{home}z3-*.smt2"))
