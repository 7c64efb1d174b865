version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # Tests misspell names on purpose.
      - path: _test\.go
        linters: [misspell]
formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]
