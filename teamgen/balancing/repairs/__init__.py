"""Small changes to teams that exist: late changes and suggested swaps."""
