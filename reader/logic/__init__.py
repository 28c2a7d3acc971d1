"""Turns the statements that the grammar finds in a logic problem into graphs."""
