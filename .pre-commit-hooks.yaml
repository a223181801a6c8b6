- id: journal-check
  name: skill-evals journal check
  description: Fails on a bad journal line, a stale history table, or a committed record that was edited or removed.
  entry: skill-evals journal check --against HEAD
  language: node
  pass_filenames: false
  # A filter on files would miss a deleted journal.
  always_run: true
