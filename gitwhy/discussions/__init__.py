"""A project's issues and pull requests: fetched once from its forge, and kept in the clone."""
