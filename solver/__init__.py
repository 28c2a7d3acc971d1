"""Solves candidate graphs exactly."""
