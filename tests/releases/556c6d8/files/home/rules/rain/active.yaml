format: 1
version: 1
