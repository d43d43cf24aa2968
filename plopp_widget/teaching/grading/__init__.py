"""Grading a folder of notebooks. folder.py is the way in."""
