"""What the cards add up to, and the pages that show it."""
