"""`ttt explain`: why an engine loses, and an edit that mends it. It decides no verdict."""
