"""Which commits made some lines behave as they do, and whose work is still in a file."""
