"""After Z3 alone, a walk fills in the counts and the shortest loss. It decides nothing."""

from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._verifying import by_position
from ttt._verifying.check_text import bad_line_text
from ttt._verifying.confirming import confirm
from ttt._verifying.side_run import SideRun


def count_lines(run: SideRun, evidence: Evidence) -> Evidence:
    """The evidence, with a shortest failure put first if it has any."""
    run.announce("counting lines")
    try:
        walk = run.walk.run(by_position.asker(run), watch=run.watch)
        lines = {claim: line for claim in run.claims if (line := walk.bad_line_for(claim))}
        for claim, line in lines.items():
            if evidence.about(claim).confirmed_failures:
                shortest = confirm(run, line).confirmed_failures
                evidence = Evidence(confirmed_failures=shortest).joined(evidence)
    except Exception:  # whatever stops the walk, Z3's verdict stands without the counts
        return evidence
    for claim, line in lines.items():
        if evidence.about(claim).has_check("proved"):
            raise Disagreement(
                f"Z3 found no bad line, but counting them met {bad_line_text(line)}."
            )
    return evidence
