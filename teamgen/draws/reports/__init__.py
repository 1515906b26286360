"""Pages that only read: a draw's record, its requests, one child, two draws compared."""
