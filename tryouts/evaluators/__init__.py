"""Who scores what, and their links and slips."""
