"""The course as a static website.

A page shows what a student sees on running the blank notebook, and is made from the students' files
alone. Only an assignment that the instructor opens is given its worked solutions.
"""
