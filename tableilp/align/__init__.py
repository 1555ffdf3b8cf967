"""From a question to the evidence for each option: candidate rows and their alignments."""
