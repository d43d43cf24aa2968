"""Exact counts of cards, shapes, runways and chances."""
