"""The experiments behind the figures in the docs. Each writes one table in benchmarks/results."""
