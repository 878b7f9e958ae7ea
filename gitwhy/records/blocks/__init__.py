"""Classifies lines as headings, text or code. Each markup has a module that gives one `Line` for each source line."""
