"""The answers: one module per mode, returning the JSON of `types`. Nothing here prints or records."""
