"""Running untrusted code.

`parent` is the grader's side. `warm` is a process that has imported the libraries and forks a
`child` for each notebook. Those two must import no reference code.
"""
