"""The issues, pull requests and advisories that a text names, and their addresses."""
