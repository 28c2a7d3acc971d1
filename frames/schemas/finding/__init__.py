"""Which facts a description is about: by kind, by holder, by circumstance and by verb."""
