"""Trackers that follow a run beside its metrics.csv."""
