name: rle
