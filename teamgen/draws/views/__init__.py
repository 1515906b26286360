"""The Teams step: making teams, the board, and the pages that hang off it."""
