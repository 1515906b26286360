"""Text, numbers, errors, messages, limits and spreadsheets out, without Django."""
