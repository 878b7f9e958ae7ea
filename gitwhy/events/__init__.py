"""The event log in refs/notes/gitwhy, and its exchange with remotes."""
