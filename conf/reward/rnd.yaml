name: rnd
