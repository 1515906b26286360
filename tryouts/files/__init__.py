"""Score files, in and out, for the site and for `teamgen rate`."""
