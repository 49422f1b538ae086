"""Reading and writing nbgrader's gradebook."""
