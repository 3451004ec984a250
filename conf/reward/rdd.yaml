name: rdd
