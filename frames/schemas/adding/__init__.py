"""The schemas that add and subtract: change, parts, shortfall and comparison."""
