"""The index of claims calls one proved only if all of its tests ran and passed."""

import re

import pytest

from proofs.index import claim_files, main, statement_in, verdict_of
from tests.support import ROOT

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
    assert "not run" in (tmp_path / "index.html").read_text(encoding="utf-8").lower()
    assert "Proof logs" in capsys.readouterr().out


def test_every_claim_is_in_a_group():
    assert sorted(claim_files()) == sorted((ROOT / "proofs").rglob("test_*.py"))


def test_the_manual_lists_every_claim_in_its_own_words():
    page = (ROOT / "docs" / "theorems.md").read_text("utf-8")
    listed = re.findall(r"(?m)^- \[(.*)\]\(\.\./(proofs/.*)\)$", page)
    claims = [(statement_in(path), path.relative_to(ROOT).as_posix()) for path in claim_files()]
    assert sorted(listed) == sorted(claims)
