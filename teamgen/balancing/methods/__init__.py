"""The ways to make teams: Fairest, the tryout method and the snake draft."""
