"""The self-contained web pages: the proof reports and the game.

`templates/` holds their markup, and `static/` the styles and scripts that are inlined in them.
"""
