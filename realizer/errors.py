"""How the realizer says no."""


class RealizerError(Exception):
    """A step cannot be told truthfully. The solver never emits such a step, so the caller is at fault."""
