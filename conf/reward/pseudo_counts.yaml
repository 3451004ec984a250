name: pseudo_counts
