"""Players, teams, rules and requests."""
