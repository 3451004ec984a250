"""Adapters that give each benchmark suite one interface and its standard settings."""
