"""All that touches someone else's code. `opening.py` is the way in."""
