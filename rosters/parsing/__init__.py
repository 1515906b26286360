"""Parts of the reader, without Django. Start at `rosters.parsing.reader.read`."""
