"""The contract that every method must keep."""
