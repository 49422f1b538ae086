"""The file formats of learning-management systems: bytes in, records out, and back."""
