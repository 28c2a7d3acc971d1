"""Before any equation: one amount told twice, a question in other words, rates with no "each", and unknowns."""
