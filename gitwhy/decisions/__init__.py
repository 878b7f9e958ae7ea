"""The rules of authority, scope, currency and conflict, as pure functions over plain data."""
