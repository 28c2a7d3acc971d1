"""Words, numbers and units, as data."""
