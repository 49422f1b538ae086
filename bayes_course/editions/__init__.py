"""A course's lessons over the years: a new folder, next year's, and newer editions."""
