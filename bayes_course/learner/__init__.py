"""The self-learner's working copy of the course."""
