"""What the commands that write, and the upkeep commands, do. Nothing here prints."""
