"""5x4:4 is a draw: the independent checker accepts the solver's strategy for each side."""

import pytest

from tests.support import run_json
from ttt import checker


def certificates(folder, *arguments):
    code, result = run_json("solve", *arguments, "--out", folder)
    assert (code, result["value"]) == (0, "draw")
    return [checker.read(folder / f"strategy-{side}.txt") for side in "XO"]


@pytest.mark.parametrize(
    "board",
    [pytest.param("." * 20, marks=pytest.mark.full), ".O.../.XXO./.OOX./...X."],
    ids=["empty", "after 8 moves"],
)
def test_the_5x4_draw_has_a_certificate(log, tmp_path, board):
    log.method = "certificate"
    found = certificates(tmp_path, board, "--game", "5x4:4")
    for side, certificate in zip("XO", found, strict=True):
        assert certificate[:5] == (5, 4, 4, side, board.replace("/", ""))
        tally = checker.check(certificate)
        log.say(f"{side} never loses from {board}: {tally.positions:,} boards.")


def test_a_certificate_with_a_board_missing_is_rejected(tmp_path):
    for certificate in certificates(tmp_path):
        certificate.moves.popitem()
        with pytest.raises(checker.Rejected):
            checker.check(certificate)
