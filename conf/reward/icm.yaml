name: icm
