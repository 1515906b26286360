"""Planning tiers, hand moves across their lines, and why one child is in theirs."""
