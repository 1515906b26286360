"""The search for the split that ranks first. Start at `search`."""
