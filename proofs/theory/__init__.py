"""The game stated in SMT-LIB, for the theorems to share. No rule here comes from `ttt.engine`."""
