name: ngu_re3
