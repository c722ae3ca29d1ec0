"""`python -m ttt`."""

from ttt._cli import main

main()
