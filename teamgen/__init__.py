"""Fair teams from tryout scores or a pasted list."""
