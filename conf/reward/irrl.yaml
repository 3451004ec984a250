name: irrl
