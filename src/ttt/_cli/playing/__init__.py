"""`ttt play`: the game in the terminal, and the way to the game as a page."""
