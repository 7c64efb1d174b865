- id: heat-ls
  name: heat-ls
  description: Check the Heat stacks that a commit touches.
  language: golang
  entry: heat-ls check --no-hints --staged-deletions
  # Any file may be a script that a template reads, and a deleted one is not passed at all.
  always_run: true
  # One process reads the repository once, and reports each finding once.
  require_serial: true

- id: heat-ls-system
  name: heat-ls
  description: The same, with the heat-ls that is installed.
  language: system
  entry: heat-ls check --no-hints --staged-deletions
  always_run: true
  require_serial: true
