name: drnd
