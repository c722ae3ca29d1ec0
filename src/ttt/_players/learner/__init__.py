"""The engine that `ttt learn` trains."""
