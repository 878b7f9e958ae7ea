"""Finds the sentences that say why. Sources yield passages, and one fitted judge picks the best, or none."""
