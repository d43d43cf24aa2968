"""A table served over HTTP."""
