"""A file that has been read, into rosters: preview, merge and save."""
