"""The Z3 check: `encoding` writes the questions, `solver` answers them, `solving` leads."""
