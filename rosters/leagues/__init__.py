"""Users, leagues, and who may see what."""
