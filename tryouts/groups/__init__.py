"""Parting a day's players into groups, each with a time, a place and evaluators."""
