"""Check an answer to an exercise, and say what is wrong with it.

- `exercise` has the public class, and `feedback` its result. `lesson_progress` keeps count.
- `checkers` judges a value or a function, which `cases` calls within `limits` and `sizes`.
- `inspection` looks at an answer's code, and `cell_history` at the cells that made it.
- `exercise_file` saves an exercise, with `stored_values` and with `fingerprints` for hidden ones.
"""
