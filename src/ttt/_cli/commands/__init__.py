"""One file for each command. Each imports its real work only when it runs."""
