"""PlaceReading, reading and editing decision records."""
