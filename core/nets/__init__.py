"""Networks that fit any observation and action space."""
