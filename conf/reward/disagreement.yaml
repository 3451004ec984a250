name: disagreement
