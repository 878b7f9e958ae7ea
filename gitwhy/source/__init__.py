"""Comments in source files: reasons, marked decisions and citations."""
