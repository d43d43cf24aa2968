"""The notebooks: one source for each, and the files that are made from it."""
