"""The index of claims calls one proved only if all of its tests ran and passed."""

import pytest

from proofs.index import main, verdict_of

PASSED = {"passed": True, "sampled": False, "planned": 2}


@pytest.mark.parametrize(
    ("records", "verdict"),
    [
        ([PASSED, PASSED], "proved"),
        ([PASSED, PASSED | {"sampled": True}], "unrefuted"),
        ([PASSED, PASSED | {"passed": False}], "failed"),
        ([PASSED], "failed"),
        ([], "not run"),
    ],
)
def test_verdicts(records, verdict):
    assert verdict_of(records) == verdict


def test_an_index_with_no_logs_fails(tmp_path, capsys):
    assert main(tmp_path) == 1
    assert "not run" in (tmp_path / "report.html").read_text(encoding="utf-8").lower()
    assert "Proof logs" in capsys.readouterr().out
