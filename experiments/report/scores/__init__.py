"""Scores from elsewhere, in the forms in which they are published."""
