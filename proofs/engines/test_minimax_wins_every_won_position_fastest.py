"""minimax wins every won position, as fast as possible."""

from functools import cache

from ttt import engine
from ttt._boards import legal_boards
from ttt._players.simple import any_best

OPEN = [board for board in legal_boards(engine.CLASSIC) if not engine.is_over(board)]


def after_each(board):
    return [engine.play(board, cell) for cell in engine.free_cells(board)]


@cache
def wins_within(board, turns, choose=None):
    """With `choose`, by its moves alone; else by any. No score of minimax's is used."""
    tried = [engine.play(board, choose(board))] if choose else after_each(board)
    return turns > 0 and any(
        engine.winner(mine)
        or (
            not engine.is_over(mine)
            and all(
                not engine.is_over(reply) and wins_within(reply, turns - 1, choose)
                for reply in after_each(mine)
            )
        )
        for mine in tried
    )


def slower_than_possible(choose):
    return [
        board
        for board in OPEN
        if any(wins_within(board, n) and not wins_within(board, n, choose) for n in range(1, 6))
    ]


def test_whenever_some_play_wins_in_n_turns_so_does_minimax(log):
    log.method = "every open position, against a plain search"
    won = sum(wins_within(board, 5) for board in OPEN)
    log.say(f"{won:,} of {len(OPEN):,} open positions are won for the player to move")
    assert 0 < won < len(OPEN) == 4520
    assert slower_than_possible(lambda board: engine.move(board, engine.to_move(board))) == []


def test_an_engine_in_no_hurry_fails_this():
    assert slower_than_possible(lambda board: min(any_best(board, "", engine.CLASSIC)))
