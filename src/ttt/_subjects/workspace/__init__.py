"""Where someone's code runs: it reads the user's files, and what it writes is thrown away.

Start with `workspaces.py`. A workspace is an `overlay.py` where the system has one, and a `copy.py`
elsewhere. `inside/` has what runs in the engine's own process. docs/files.md tells what users see.
"""
