"""Who has come, and which bib they wear."""
