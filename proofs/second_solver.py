"""Runs the theorems' saved 3x3 queries again in cvc5: `python -m proofs.second_solver FOLDER`."""

import sys
from pathlib import Path

from ttt._verifying.second_solver import rerun


def main(folder):
    # A query about another game has that game at the start of its name.
    queries = [path for path in sorted(folder.glob("*/*.smt2")) if not path.name[0].isdigit()]
    findings = [rerun(path) for path in queries]
    disputed = [finding.text for finding in findings if finding.exit_code]
    print(
        *disputed,
        f"cvc5 agrees with Z3 on {len(findings) - len(disputed)} of {len(findings)} queries",
        sep="\n",
    )
    return int(bool(disputed) or not findings)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
