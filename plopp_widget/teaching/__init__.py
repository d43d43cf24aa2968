"""Tools for teaching: the lessons, exercises, exact counts, worksheets and grading."""
