name: counts
