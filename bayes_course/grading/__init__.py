"""From a hand-in to its scores.

    handin -> student_notebook -> recognise -> match -> steps -> execute -> graded_notebook

`job` takes one hand-in through these, and imports no nbgrader so that workers start quickly.
`run` takes a class through `job`, and alone writes to the gradebook.
"""
