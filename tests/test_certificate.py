"""The checker of certificates, on files small enough to judge by eye."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ttt import certificate, engine
from ttt._model.game import Game
from ttt.certificate import Rejected, Unreadable

SAMPLE = Path(__file__).parent / "samples" / "certificate-1.txt"
WIN = """ttt-certificate 1 3x1:2
win from ...
X 1>1
1 .+. replies 0,2>2 2,0>2
2 ++- won
"""
DRAW = """ttt-certificate 1 3x2:3
draw from .../...
X 0>1
O >2
1 +--/... potential
2 ..-/-.. pairs 0-1 4-5
"""
LOSS = WIN.replace("win from ...", "loss from .X.").replace("X 1>1", "X >1")


def parse(text):
    return certificate.parse(text.splitlines())


def check(text):
    return certificate.check(parse(text))


def check_nodes(game, *nodes, value="draw"):
    certificate.check_nodes(
        parse("\n".join([f"ttt-certificate 1 {game}", f"{value} from .", *nodes]))
    )


def test_what_each_value_proves():
    assert check(WIN) == "3x1:2 is a win for X, who is to move, from ..."
    assert check(LOSS) == "3x1:2 is a loss for O, who is to move, from .X."
    assert check(DRAW) == "3x2:3 is a draw for X, who is to move, from ......"
    assert check(SAMPLE.read_text()).startswith("3x3:3 is a draw")


def test_o_may_be_the_winner():
    assert check("ttt-certificate 1 6x1:2\nwin from .O.X.X\nO 0>1\n1 ++---- won")
    assert check("ttt-certificate 1 6x1:2\nloss from OO.X.X\nO >1\n1 ++---- won")


def test_the_last_cell_may_open_and_a_finished_board_has_a_value():
    assert check("ttt-certificate 1 4x1:2\nwin from O.X.\nX 3>1\n1 --++ won")
    assert check("ttt-certificate 1 1x1:1\nloss from X\nX >1\n1 + won")
    assert check("ttt-certificate 1 2x1:2\ndraw from XO\nX >1\nO >1\n1 +- pairs")


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (WIN, " 2,0>2", "", r"node 1 \(replies\): it has no reply to 2$"),
        (WIN, "0,2>2 ", "", "node 1 .* no reply to 0$"),
        (WIN, "0,2>2", "0,1>2", "node 1 .* 0,1 has an illegal move"),
        (WIN, "0,2>2", "1,2>2", "illegal move"),
        (WIN, "0,2>2", "2,2>2", "illegal move"),
        (WIN, "0,2>2", "0,3>2", "illegal move"),
        (WIN, "0,2>2", "0,2>1", "node 1 .* cycle"),
        (WIN, "won", "replies\n3 .+. replies 0,2>1", "node 3 .* cycle"),
        (WIN, "0,2>2", "0,2>3", "node 1 .* node 3 is missing"),
        (WIN, "++- won", "+++ won", "node 1 .* node 2 does not cover"),
        (WIN, "++- won", "++. won", "node 1 .* node 2 does not cover"),
        (WIN, "++- won", "+.- won", "node 2 .* we have no streak"),
        (WIN, "++- won", "++- pairs", "node 2 .* shows no win"),
        (WIN, "++- won", "++- potential", "node 2 .* shows no win"),
        (WIN, "++- won", "-+- replies", "node 2 .* no streak to win by"),
        (LOSS, "++- won", "-+- replies", "node 2 .* no streak to win by"),
        (WIN, "++- won", "++-- won", "node 2 .* does not fit"),
        (WIN, "++- won", "++ won", "node 2 .* does not fit"),
        (WIN, "3x1:2", "3x1:3", "node 2"),
        (WIN, "3x1:2", "4x1:2", "start does not fit"),
        (WIN, "from ...", "from ....", "start does not fit"),
        (WIN, "from ...", "from O..", "start does not fit"),
        (WIN, "from ...", "from X.X", "start does not fit"),
        (WIN, "from ...", "from X.O", "node 1 does not cover"),
        (WIN, "from ...", "from XO.", "X cannot open"),
        (WIN, "X 1>1", "X 3>1", "X cannot open"),
        (WIN, "X 1>1", "X 0>1", "node 1 does not cover"),
        (WIN, "X 1>1", "X >1", "node 1 does not cover"),
        (WIN, "win", "draw", "a draw needs an opening for O"),
        (WIN, "win", "loss", "a loss needs an opening for O"),
        (LOSS, "loss", "win", "a win needs an opening for O"),
        (LOSS, "X >1", "X 0>2", "X cannot open"),
        (DRAW, "O >2", "O 2>2", "O cannot open"),
        (DRAW, "X 0>1\n", "", "needs an opening for X"),
        (DRAW, "draw", "win", "node 2 .* shows no win"),
        (DRAW, " 4-5", "", "node 2 .* miss a streak"),
        (DRAW, "0-1 4-5", "0-4 1-5", "node 2 .* miss a streak"),
        (DRAW, "4-5", "4-5 1-4", "node 2 .* 1-4 overlaps"),
        (DRAW, "4-5", "3-4", "node 2 .* 3-4 overlaps"),
        (DRAW, "4-5", "4-4", "node 2 .* 4-4 overlaps"),
        (DRAW, "+--/...", "+--/--.", "node 1 .* too high"),
    ],
)
def test_a_changed_certificate_is_rejected(text, old, new, cause):
    assert text.count(old) == 1
    with pytest.raises(Rejected, match=cause):
        check(text.replace(old, new))


def test_a_streak_of_ours_is_no_use_after_one_of_theirs():
    with pytest.raises(Rejected, match="X has lost"):
        check("ttt-certificate 1 5x1:2\nwin from OO.XX\nX >1\n1 ---++ won")
    with pytest.raises(Rejected, match=r"node 1 .* they can win at once"):
        check_nodes("6x1:2", "1 +-..+. replies 2,3>2 3,5>3", "2 ---++- won", "3 ----++ won")
    with pytest.raises(Rejected, match="they can win at once"):
        check_nodes("2x1:2", "1 -- replies")


@pytest.mark.parametrize("k", [3, 4, 5])
def test_the_potential_must_be_under_a_half(k):
    """A row with a gap of n weighs 2 ** -n."""

    def rows(*gaps):
        pattern = "/".join(("." * gap).ljust(k, "-") for gap in gaps)
        check_nodes(f"{k}x{len(gaps)}:{k}", f"1 {pattern} potential")

    rows(2, 3)
    rows(3, 3)
    for gaps in [(2, 2), (1,), (0,)]:
        with pytest.raises(Rejected, match="too high"):
            rows(*gaps)


def test_a_step_answers_what_any_covering_image_gives_away():
    leaves = "2 -.+-- pairs", "3 +---- pairs"
    check_nodes("5x1:5", "1 ..... replies 0,2>2 2,0>3", *leaves)
    check_nodes("5x1:5", "1 ..+.. replies 0,1>2", "2 -.+-- pairs")
    with pytest.raises(Rejected, match="no reply to 3"):
        check_nodes("5x1:5", "1 ..+.. replies 0,1>2", "2 -.+.- pairs")


def test_a_step_leads_to_a_node_that_gives_away_its_own_move():
    with pytest.raises(Rejected, match="node 2 does not cover"):
        check_nodes("5x1:5", "1 -.+.- replies 1,3>2", "2 -.+.- pairs")


def test_an_oblong_board_is_mirrored_by_its_own_rows():
    assert check("ttt-certificate 1 3x2:2\nloss from .XX/O..\nX >1\n1 ++-/--- won")


@pytest.mark.parametrize("game", [(3, 3, 3), (5, 3, 3), (2, 6, 2), (4, 1, 1), (4, 6, 5)])
def test_the_streaks_are_the_engines(game):
    cells = range(game[0] * game[1])
    expected = {sum(1 << cell for cell in cells[streak]) for streak in engine.streaks(Game(*game))}
    assert certificate.streaks(*game) == expected


def test_a_square_has_eight_images_and_an_oblong_four():
    def images(pattern, width):
        found = certificate.images(pattern, width)
        return sorted((plus.bit_length() - 1, minus.bit_length() - 1) for plus, minus in found)

    assert images("+-....", 3) == [(0, 1), (2, 1), (3, 4), (5, 4)]
    assert images("+-....", 2) == [(0, 1), (1, 0), (4, 5), (5, 4)]
    corners = [(0, 1), (0, 3), (2, 1), (2, 5), (6, 3), (6, 7), (8, 5), (8, 7)]
    assert images("+-.......", 3) == corners


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (WIN, "", "expected 'ttt-certificate 1"),
        ("certificate 1", "certificate 2", "expected 'ttt-certificate 1"),
        ("win from ...\n", "", "VALUE from BOARD"),
        ("3x1:2", "3x1:4", "impossible game"),
        ("3x1:2", "3x1:0", "impossible game"),
        ("3x1:2", "3x0:2", "impossible game"),
        ("3x1:2", "113x2:2", "impossible game"),
        ("X 1>1", "X 1>1\nx 0>1", "line 4: expected a new"),
        ("won", "won\n\n2 ++- won", "line 7: expected a new"),
        ("won", "won 0-1", "line 5"),
        ("2,0>2", "2,0>", "line 4"),
        ("won", "x" * 99, r"line 5: .* not '2 \+\+- x{24}'$"),
        ("won", "won\n" + "#" * 65_537, "line 6: longer than 65536"),
    ],
    ids=lambda text: text[:20],
)
def test_unreadable_text(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(WIN.replace(old, new))


def test_text_at_the_limits_is_read():
    assert parse(WIN + "#" * 65_536) == parse(WIN)
    assert parse(WIN.replace("3x1:2", "15x15:15")).game == (15, 15, 15)
    assert parse(WIN.replace("3x1:2", "1x9:9")).game == (1, 9, 9)
    assert check(WIN.replace(">2", ">1000").replace("\n2 ", "\n1000 "))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = "# mine\n\n" + DRAW.upper().replace(" ", " \t").replace("\n", " \r\n\r\n")
    (path := tmp_path / "é.txt").write_bytes(text.encode(encoding))
    assert certificate.read(path) == parse(DRAW)


def test_a_file_past_the_limit_or_of_no_size_is_refused_unread(tmp_path):
    with (path := tmp_path / "large").open("wb") as file:
        file.truncate(2**28 + 1)
    for each in (path, tmp_path, Path(os.devnull)):
        with pytest.raises(Unreadable, match="at most 268435456 bytes"):
            certificate.read(each)


def test_a_file_of_just_the_limit_is_read(monkeypatch):
    monkeypatch.setattr(certificate, "MAX_BYTES", SAMPLE.stat().st_size)
    assert certificate.read(SAMPLE).value == "draw"


def test_exit_codes(tmp_path, capsys, monkeypatch):
    (false := tmp_path / "false.txt").write_text(DRAW.replace("draw", "win"))
    runs = [[SAMPLE], [false], [tmp_path / "none"], [], [SAMPLE, false]]
    assert [certificate.main(list(map(str, paths))) for paths in runs] == [0, 1, 2, 2, 2]
    printed = capsys.readouterr()
    assert [line.split(":")[0] for line in printed.out.splitlines()] == ["accepted", "rejected"]
    assert "unreadable: No such file" in printed.err

    def exhausted(_):
        raise MemoryError

    monkeypatch.setattr(certificate, "check", exhausted)
    assert certificate.main([str(SAMPLE)]) == 2
    assert "out of memory" in capsys.readouterr().err


def test_it_runs_when_copied_out_alone(tmp_path):
    copy = shutil.copy(certificate.__file__, tmp_path)
    done = subprocess.run([sys.executable, "-I", "-S", copy, SAMPLE], capture_output=True)
    assert (done.returncode, done.stdout[:9]) == (0, b"accepted:")
    assert len(Path(copy).read_text("utf-8").splitlines()) <= 200
