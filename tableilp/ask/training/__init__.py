"""Fits the weights of open questions. Nothing that answers a question imports this."""
