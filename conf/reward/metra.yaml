name: metra
