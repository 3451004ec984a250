rows: []       # tables, rewards or tasks; by default all
device: cpu
threads: null  # for each side; by default one per core, up to 4
seconds: 2     # how long each side repeats its work, after warming up
clock: wall    # "cpu" counts each process's own time: for a busy machine, with threads=1
baseline: null # the folder of another checkout, to measure beside this one
out: null      # a CSV file to write
