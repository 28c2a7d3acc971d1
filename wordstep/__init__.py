"""Reads a word problem, and proves its answer or says why it will not."""
