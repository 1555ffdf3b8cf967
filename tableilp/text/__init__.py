"""Words, stems, negation and numbers."""
