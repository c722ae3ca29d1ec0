"""What Python 3 says of code that is right in Python 2."""

import re

PYTHON_2 = re.compile(
    "Missing parentheses in call to|multiple exception types must be parenthesized"
    "|parameters cannot be parenthesized|leading zeros in decimal integer literals"
    "|name '(xrange|raw_input|unicode|basestring)' is not defined|No module named 'Tkinter'"
)
