# A block goes stale when its source changes, so the hook runs on every commit, on the pages given in `args`.
- id: cvformat-update
  name: Update bibliography blocks
  description: Rewrite the text between cvformat markers in the Markdown, HTML and LaTeX files named in args.
  entry: cvformat update
  language: python
  always_run: true
  pass_filenames: false
