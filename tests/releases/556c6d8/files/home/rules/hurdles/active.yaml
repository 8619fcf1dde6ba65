format: 1
version: 2
