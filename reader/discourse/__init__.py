"""From clause frames to facts: shared subjects, pronouns, left-out nouns, and the order of events."""
