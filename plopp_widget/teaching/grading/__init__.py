"""Grade the notebooks that a class has handed in.

- `folder` has `grade`, which ties the other modules together.
- `submissions` reads a notebook's code, and `assignment` says what it is graded on.
- `notebook_grader` runs one notebook in a `kernel`, in which `answer_checker` checks its answers.
- `results` holds the results of a notebook, and merges them for a student.
- `tables` and `feedback_page` present them, and `output` saves both.
"""
