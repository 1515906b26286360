"""Starting a draw or a repair, and seeing it through."""
