"""The functions, methods, classes, types and constants of one file."""
