"""From a user's choices to checked settings."""
