"""The tables of gradebook.db, and the history of its scores."""
