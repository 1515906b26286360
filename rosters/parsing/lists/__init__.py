"""Typed and pasted lines, which have no header."""
