"""What a change means for the decisions."""
