"""Filters for the pages of draws."""
