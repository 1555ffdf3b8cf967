"""Checks, counts and searches tablestores, for the people who write them."""
