version: 1
erasure:
  copies: [backups]
