- id: cvformat-update
  name: Update bibliography blocks
  description: Rewrite the text between cvformat markers in Markdown, HTML and LaTeX files.
  entry: cvformat update
  language: python
  files: (?i)\.(md|markdown|qmd|rmd|html|htm|xhtml|tex|ltx)$
  require_serial: true
