format: 1
version: 3
