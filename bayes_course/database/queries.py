"""The pieces of SQL that the queries of nbgrader's tables share."""

import sqlalchemy as sql

# A row for each notebook of each student.
SUBMITTED_NOTEBOOKS = """assignment
    JOIN submitted_assignment ON submitted_assignment.assignment_id = assignment.id
    JOIN submitted_notebook ON submitted_notebook.assignment_id = submitted_assignment.id"""

SET_MANUAL_SCORE = sql.text(
    "UPDATE grade SET manual_score = :score, needs_manual_grade = :pending WHERE id = :id"
)


def by_cell(table: str) -> str:
    """Each row of "grade" or "comment", with its assignment, student, notebook and cell."""
    return f"""{SUBMITTED_NOTEBOOKS}
    JOIN notebook ON notebook.id = submitted_notebook.notebook_id
    JOIN {table} ON {table}.notebook_id = submitted_notebook.id
    JOIN base_cell ON base_cell.id = {table}.cell_id"""
