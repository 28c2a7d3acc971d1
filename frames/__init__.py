"""The shared types, and the schemas that turn frames into equations."""
