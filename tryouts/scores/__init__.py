"""The score log, the taps that feed it, and what an evaluator may score."""
