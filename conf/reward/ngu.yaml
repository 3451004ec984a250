name: ngu
