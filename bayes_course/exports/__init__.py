"""The grades as files: our own tables, the LMS's sheet, and its zip of feedback."""
