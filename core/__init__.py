"""What every other folder stands on. It imports none of them."""
