"""Starting a tryout, and its criteria and days."""
