"""Tiers stand outside the search: they are filled by rating, and each is then a problem of its own.

The functions here are the engine's front door. A problem without tiers goes straight through them.
"""
