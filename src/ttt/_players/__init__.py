"""The built-in engines and the solver. Each engine has the native form, like any user's."""
