name: e3b
log: true  # log(1 + b) instead of the paper's b: it learns MiniGrid's tasks sooner
