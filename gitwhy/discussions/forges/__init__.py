"""Talking to a forge: where its API is, the token, the calls, and each kind of forge's replies."""
