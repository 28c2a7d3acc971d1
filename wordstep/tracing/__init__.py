"""The lifecycle as events: streamed while text arrives, stored as a trace, replayed, and drawn as a page."""
