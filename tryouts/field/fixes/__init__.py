"""Mix-ups at the field, put right with an undo: walk-ons, wrong bibs and wrong divisions."""
