name: e3b
