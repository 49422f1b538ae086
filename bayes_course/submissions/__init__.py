"""Who the students are, what each handed in, and when."""
