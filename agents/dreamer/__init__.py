"""A compact DreamerV3: the world model, the behaviour that learns in it, and bonuses."""
