"""OpenSpiel's alpha-beta search, in the native form."""

import pyspiel
from open_spiel.python.algorithms import minimax

GAME = pyspiel.load_game("tic_tac_toe")


def move(board: str, player: str) -> int:
    state = GAME.new_initial_state()
    # Any order of the marks reaches the same position.
    waiting = [[cell for cell, mark in enumerate(board) if mark == own] for own in "XO"]
    while any(waiting):
        state.apply_action(waiting[state.current_player()].pop())
    return minimax.alpha_beta_search(GAME, state, maximizing_player_id="XO".index(player))[1]
