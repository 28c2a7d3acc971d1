"""The schemas that the wording must call for by name: means, figures, patterns and number puzzles."""
