"""The only code that opens the databases. Everything in them can be worked out again."""
