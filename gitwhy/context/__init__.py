"""What every command works on: a repository opened for it, and snapshots of single revisions."""
