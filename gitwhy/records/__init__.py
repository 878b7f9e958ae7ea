"""Finding, reading and editing decision records."""
