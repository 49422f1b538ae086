"""The one kind of error that the command line reports without a traceback."""


class CourseError(Exception):
    """Something the user can put right. The message says what, in a line."""
