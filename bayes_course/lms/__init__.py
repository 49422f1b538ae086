"""The formats of learning-management systems: hand-ins in, grades out."""
