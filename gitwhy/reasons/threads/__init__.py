"""The fetched pull requests and issues, as one more source of passages for the judge."""
