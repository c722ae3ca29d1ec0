"""What is compiled into a C or C++ program, and how its source is rewritten to use that."""
