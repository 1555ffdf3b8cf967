"""The matcher: a small network that judges whether a row says what an option claims."""
