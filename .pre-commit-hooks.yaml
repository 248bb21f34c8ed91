- id: wayaudit
  name: wayaudit
  description: Audit what is about to be committed against MAQS-Way. Builds wayaudit with Go.
  entry: wayaudit audit --staged
  language: golang
  pass_filenames: false
  always_run: true
- id: wayaudit-system
  name: wayaudit
  description: The same, with the wayaudit that is on the PATH.
  entry: wayaudit audit --staged
  language: system
  pass_filenames: false
  always_run: true
