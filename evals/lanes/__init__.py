"""The lanes against overfitting: the project's own problems, and what can be made of them."""
