"""`ttt verify` on several engines, such as a class's. They are judged side by side."""
