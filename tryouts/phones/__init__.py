"""The score card, and what it sends and receives."""
