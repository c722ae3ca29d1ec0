"""Works out how to call an engine that was not written for ttt, in Python or JavaScript."""
