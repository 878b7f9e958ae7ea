"""This makes the folder a package, so that its tests share their browsers."""
