name: iw
