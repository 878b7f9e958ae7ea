"""Following code through history: lines, symbols, and what came with a commit."""
