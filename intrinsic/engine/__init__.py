"""All that surrounds a method: input checks, normalising, training, weighting and saving."""
