"""Inferred links: which records a source file seems to relate to, and why."""
