"""From named players and options to the engine's frozen input."""
