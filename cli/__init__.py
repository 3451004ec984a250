"""One small file per command: arguments in, text out."""
