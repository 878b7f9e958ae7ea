"""Fitting and querying the indexes over records, docs, commits and code."""
