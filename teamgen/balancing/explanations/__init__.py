"""Why a gap is wide or a request is not granted, found by drawing again."""
