"""Stress and Handicaps, for T13."""
