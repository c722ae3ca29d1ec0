"""The two self-contained web pages: the proof report and the game."""
