"""Tells a solution as steps."""
