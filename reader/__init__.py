"""Reads English a token at a time, and emits candidate graphs."""
