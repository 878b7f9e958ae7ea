"""Answers as text. A view is given text that is already inert."""
