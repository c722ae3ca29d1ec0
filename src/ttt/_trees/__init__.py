"""Game trees that are written out in full, for `ttt tree`."""
