name: tldr
