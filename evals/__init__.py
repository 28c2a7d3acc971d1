"""Grades a solving function that it is handed: against golds, against claims, and in the lanes against overfitting."""
