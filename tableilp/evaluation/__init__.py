"""Scoring, perturbation and training."""
