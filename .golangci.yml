version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      # Closing what was only read cannot lose anything.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (io/fs.File).Close
        - (*os.Root).Close
        - (*github.com/wayaudit/wayaudit/internal/tree.Tree).Close
    misspell:
      ignore-rules: [exprot]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/wayaudit/wayaudit]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
