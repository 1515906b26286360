"""Bytes to a table of text."""
