"""Each particular obstacle, with its words. `obstacle_kinds.py` says what an obstacle is."""
