"""What the first reading makes of a text, in words for people. Nothing here is on the path to an answer."""
