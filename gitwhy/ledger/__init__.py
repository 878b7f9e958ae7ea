"""Gathers the facts of one revision and applies the rules to them."""
