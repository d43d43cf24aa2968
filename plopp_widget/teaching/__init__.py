"""Lessons, exercises, grading, worksheets and the site."""
