"""The page that shows a draw and takes hand moves."""
