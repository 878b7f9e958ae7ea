"""The optional sentence model, which compares texts by their meaning."""
