"""Every format that ttt stores, one a file, with its version, its reader and its writer."""
