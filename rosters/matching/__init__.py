"""A written name to a player, a coach or a team, without Django."""
