"""Criteria, evaluators and scores."""
