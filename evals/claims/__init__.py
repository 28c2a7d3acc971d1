"""What a cell, or a model's output, claims.

output -> `reply` (less drafts and run-on) -> `finding` (the marked places) -> `amounts` (one claim), on `words`
"""
