"""Commits: what they changed, what they explain, and where a file came from."""
