"""Saved draws, boards, share links, exports and brackets."""
