"""Creates and edits records. An edit leaves every other byte of the file as it was."""
