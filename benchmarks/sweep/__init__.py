"""Keeps a module name that queued cluster jobs have stored."""
