"""Text and files to players, without Django. Start at `reader.read`."""
