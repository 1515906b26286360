"""Scores typed in by a coordinator, or brought in a spreadsheet."""
