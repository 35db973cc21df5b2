"""From a document's lines to its outline: headings, entries, and the lines that are neither."""
