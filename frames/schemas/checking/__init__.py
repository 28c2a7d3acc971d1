"""After the equations: every unused number and word needs a reason, and no number counts twice."""
