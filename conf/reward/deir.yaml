name: deir
