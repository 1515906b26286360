"""Scores typed in by a coordinator."""
