"""Running untrusted code.

`parent` is the grader's side. `warm` is a process that has imported the libraries and forks a
`child` for each hand-in. Those two must import no reference code. The child replies by `wire`.

`confinement` chooses between `by_landlock` and `by_chroot`. Either shows the child only its
`libraries` and a `scratch` folder, and `syscalls` closes what is not a file.
"""
