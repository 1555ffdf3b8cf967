"""Proposes rows for tables from text, by coupled bootstrapping (Betteridge et al. 2009)."""
