name: re3
