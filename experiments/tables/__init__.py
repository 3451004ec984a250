"""Tables as people write them, and as we do."""
