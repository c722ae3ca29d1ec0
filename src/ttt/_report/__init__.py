"""The ways out of a result: the terminal, JSON, a folder and a page. No logic of the game."""
