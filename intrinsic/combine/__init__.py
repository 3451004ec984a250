"""Methods made of methods, and shaping."""
