name: e3b_rnd
