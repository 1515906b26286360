"""The engine's answers as sentences."""
