"""Telling headings, text and code apart. Each markup has a module that gives one `Line` for each source line."""
