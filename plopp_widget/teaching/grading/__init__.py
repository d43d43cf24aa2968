"""Grade a folder of students' notebooks.

- `folder` has `grade`, which ties the other modules together.
- `submissions` finds and reads the notebooks, and `assignment` says what each is graded on.
- `notebook_grader` runs one notebook in a `kernel`, in which `answer_checker` checks its answers.
- `results` holds a notebook's results, and `sheet` makes a table of them.
"""
