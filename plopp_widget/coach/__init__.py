"""Hints, reasons, reviews and puzzles."""
