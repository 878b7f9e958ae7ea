"""Writing records: a new one, a new status, a wider scope. Whatever an edit does not name keeps its bytes."""
