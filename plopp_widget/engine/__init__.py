"""The rules: immutable values and pure functions, from the standard library alone."""
