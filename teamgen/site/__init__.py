"""The front page, the commands, and work that spans the apps."""
