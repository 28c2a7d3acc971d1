"""Grades a solving function that it is handed."""
