"""Grading a class: find what changed, grade it, and store the results."""
