"""Trains the two networks of the semantic aligner. Only this needs torch."""
