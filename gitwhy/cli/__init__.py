"""The command line: a file per command, and the text views. It holds no rules."""
