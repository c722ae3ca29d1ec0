"""Gathers the claims' logs into one index: `python -m proofs.index REPORTS_FOLDER`."""

import ast
import json
import sys
from pathlib import Path

from ttt._report.pages.suite import Claim, suite_page

LINKS = {
    "Coverage": "coverage/index.html",
    "minimax, three ways": "minimax/report.html",
    "minimax, in xdist shards": "shards/report.html",
}
GROUPS = ("game", "engines", "verifier")


def claim_files():
    here = Path(__file__).parent
    return [path for group in GROUPS for path in sorted((here / group).glob("test_*.py"))]


def statement_in(source):
    return ast.get_docstring(ast.parse(source.read_text("utf-8"))).partition("\n")[0]


def verdict_of(records):
    if not records:
        return "not run"
    if not all(record["passed"] for record in records) or len(records) != records[0]["planned"]:
        return "failed"
    return "unrefuted" if any(record["sampled"] for record in records) else "proved"


def gather(source, reports):
    statement = statement_in(source)
    folder = reports / "proofs" / source.stem
    records = [json.loads(path.read_text()) for path in folder.glob("*.json")]
    records.sort(key=lambda record: (record["line"], record["test"]))
    lines = [statement]
    for record in records:
        outcome = "passed" if record["passed"] else "FAILED"
        lines += ["", f"{record['test']}: {outcome} in {record['seconds']:.2f} s"]
        lines += [f"  {line}" for line in (record["method"], *record["lines"]) if line]
    lines += ["", *(f"Query: {path.name}" for path in sorted(folder.glob("*.smt2")))]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "log.txt").write_text("\n".join(lines) + "\n")

    def first(field):
        return next((record[field] for record in records if record[field]), "")

    seconds = sum(record["seconds"] for record in records)
    log = f"proofs/{source.stem}/log.txt"
    return Claim(statement, first("method"), verdict_of(records), seconds, first("solver"), log)


def main(reports):
    claims = [gather(path, reports) for path in claim_files()]
    links = {label: href for label, href in LINKS.items() if (reports / href).exists()}
    (reports / "index.html").write_text(suite_page(claims, links), encoding="utf-8")
    for claim in claims:
        print(f"{claim.verdict:<10}{claim.seconds:6.1f} s  {claim.claim}")
    print(f"\nIndex of claims  {reports / 'index.html'}\nProof logs       {reports / 'proofs'}")
    print(f"Coverage         {reports / LINKS['Coverage']}")
    return int(any(claim.verdict in ("failed", "not run") for claim in claims))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
