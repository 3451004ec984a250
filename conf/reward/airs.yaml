name: airs
