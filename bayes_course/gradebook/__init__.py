"""The records, and the one function that derives a grade from them."""
