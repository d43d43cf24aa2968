"""Thin anywidget shells: traits and transport."""
