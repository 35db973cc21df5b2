"""The review page, to be read as a file or served as an editor of a list."""
