"""Score cards to print, for evaluators without a phone."""
