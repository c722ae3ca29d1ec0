"""From a subject to its verdict. Read `run.py`, then `side.py`, then `verdict.py`."""
