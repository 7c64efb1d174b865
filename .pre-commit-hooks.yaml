- id: heat-ls
  name: heat-ls
  description: Check changed Heat templates and environments, with their callers.
  language: golang
  entry: heat-ls check --no-hints
  files: \.(ya?ml|template|hot|env|json)$
  # One process reads the repository once, and reports each finding once.
  require_serial: true

- id: heat-ls-system
  name: heat-ls
  description: The same, with the heat-ls that is installed.
  language: system
  entry: heat-ls check --no-hints
  files: \.(ya?ml|template|hot|env|json)$
  require_serial: true
