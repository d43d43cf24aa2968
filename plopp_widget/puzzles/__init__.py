"""Puzzles: one turn with one solution."""
