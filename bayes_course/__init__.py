"""The instructor's and the self-learner's tool for the course."""
