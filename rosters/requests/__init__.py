"""Friends and coaches that players ask for, and their review."""
