"""Parts of the reader, without Django. Start at `rosters.importing.reader.read`."""
