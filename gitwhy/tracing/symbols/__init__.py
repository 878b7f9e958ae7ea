"""A symbol's history, and finding a symbol by its name alone."""
