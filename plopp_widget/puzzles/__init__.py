"""Puzzles: positions in which exactly one way to play the turn reaches a goal."""
